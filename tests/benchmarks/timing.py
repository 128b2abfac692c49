"""What the benchmarks share."""

import os
import sqlite3
import time
from pathlib import Path
from statistics import quantiles


def ms(job):
    began = time.perf_counter()
    job()
    return (time.perf_counter() - began) * 1e3


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def bare_commit(folder):
    """The floor under every action: one durable row, with the campaign's own settings, on the same disk."""
    db = sqlite3.connect(Path(folder, "bare"), isolation_level=None)
    db.executescript("PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; CREATE TABLE IF NOT EXISTS rows (text)")
    return lambda: db.execute("INSERT INTO rows VALUES ('a line')")


def resident_mib(pid="self"):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
