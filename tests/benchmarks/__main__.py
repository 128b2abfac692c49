"""Every benchmark: `python -m tests.benchmarks [NAME ...]`. It needs Linux, and a display or Xvfb."""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import gm_companion
from tests.benchmarks import (
    amending,
    campaigns,
    exchange,
    exigency_gear,
    forecast,
    free_dice,
    launch,
    library,
    lines,
    odds,
    own_dice,
    preparing,
    rules,
    several,
    storage,
    terminal,
)

BY_SIZE = ("storage", "launch", "window", "do")
ONCE = (
    "amending",
    "odds",
    "dice",
    "lines",
    "forecast",
    "tune",
    "exchange",
    "preparing",
    "library",
    "several",
    "own-dice",
    "rules",
    "gear",
    "characters",
    "editor",
    "aftermath",
    "events",
)
_LONG_RUN = 10_000  # actions


@contextmanager
def section(title):
    print(title)
    began = time.monotonic()
    yield
    print(f"  ({time.monotonic() - began:.0f} s)")


def window(path, *, quick):
    long_run = _LONG_RUN if path.stem == "usual" and not quick else 0
    subprocess.run([sys.executable, "-m", "tests.benchmarks.window", path, str(long_run)], check=True)


def in_own_process(name):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)


def print_figures(figures):
    print("\n".join(f"  {name} {value:.3g}" for name, value in figures.items()))


def dice(folder):
    # d20 brings its own lark, so it gets an environment to itself.
    peer = folder / "d20/bin/python"
    if not peer.exists():
        venv.create(folder / "d20", with_pip=True)
        subprocess.run([peer, "-m", "pip", "install", "--quiet", "d20"], check=True, capture_output=True)
    print_figures(free_dice.measure(str(peer)))


def run_on_campaigns(names, options, folder, scratch):
    jobs = {
        "storage": storage.measure,
        "launch": launch.main,
        "window": partial(window, quick=options.quick),
        "do": terminal.main,
    }
    for size in options.size or campaigns.SCALES:
        made = folder / f"{size}-as-made.gmc"
        if not made.exists():
            scale = campaigns.SCALES[size]
            with section(f"playing the {size} campaign's {campaigns.STEPS * scale:,} steps, seed {options.seed}"):
                campaigns.build(unfinished := Path(scratch, f"{size}-unfinished.gmc"), scale, options.seed)
            shutil.move(unfinished, made)  # so that a run that is broken off keeps no half of one
        for name in names:
            title = f"{name}, {size} campaign ({made.stat().st_size / 1e6:.0f} MB)"
            # A place of its own, or the app would find that an older copy had replaced the last benchmark's play.
            with section(title), tempfile.TemporaryDirectory(dir=scratch) as place:
                jobs[name](Path(shutil.copy(made, Path(place, f"{size}.gmc"))))


def run_once(names, folder):
    jobs = {
        "odds": odds.main,
        "amending": amending.main,
        "dice": partial(dice, folder),
        "lines": lines.main,
        "forecast": lambda: print_figures(forecast.measure()),
        "tune": partial(in_own_process, "tune"),
        "exchange": exchange.main,
        "preparing": preparing.main,
        "library": library.main,
        "own-dice": own_dice.main,
        "several": several.main,
        "rules": rules.main,
        "gear": exigency_gear.main,
        "characters": partial(in_own_process, "characters"),
        "editor": partial(in_own_process, "editor"),
        "aftermath": partial(in_own_process, "aftermath"),
        "events": partial(in_own_process, "events"),
    }
    for name in names:
        with section(name):
            jobs[name]()


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BY_SIZE + ONCE))
    parser.add_argument("--size", choices=campaigns.SCALES, action="append")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the generated campaigns between runs")
    parser.add_argument("--quick", action="store_true", help=f"without the run of {_LONG_RUN:,} actions")
    return parser.parse_args()


def main():
    options = read_options()
    if not os.environ.get("DISPLAY"):
        under_xvfb = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24"]
        sys.exit(subprocess.call([*under_xvfb, sys.executable, "-m", __package__, *sys.argv[1:]]))
    sys.stdout.reconfigure(line_buffering=True)
    compileall.compile_dir(Path(gm_companion.__file__).parent, quiet=1)  # as an installed copy is
    names = options.names or BY_SIZE + ONCE
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GM_COMPANION_HOME"] = scratch
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if by_size := [name for name in names if name in BY_SIZE]:
            run_on_campaigns(by_size, options, folder, scratch)
        run_once([name for name in names if name in ONCE], folder)


if __name__ == "__main__":
    main()
