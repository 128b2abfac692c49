"""Every benchmark: `python -m tests.benchmarks [PART ...]`. It needs Linux, and a display or Xvfb."""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import gm_companion
from tests.benchmarks import campaigns, exchange, forecast, free_dice, launch, lines, odds, preparing, storage, terminal


def window(path):
    long_run = 10_000 if path.stem == "usual" and not options.quick else 0
    subprocess.run([sys.executable, "-m", "tests.benchmarks.window", path, str(long_run)], check=True)


def figures(found):
    print("\n".join(f"  {name} {value:.3g}" for name, value in found.items()))


def dice():
    # d20 brings its own lark, so it gets an environment to itself.
    if not (peer := folder / "d20/bin/python").exists():
        venv.create(folder / "d20", with_pip=True)
        subprocess.run([peer, "-m", "pip", "install", "--quiet", "d20"], check=True, capture_output=True)
    figures(free_dice.measure(str(peer)))


BY_SIZE = {"storage": storage.measure, "launch": launch.main, "window": window, "do": terminal.main}
ONCE = {
    "odds": odds.main,
    "dice": dice,
    "lines": lines.main,
    "forecast": lambda: figures(forecast.measure()),
    "exchange": exchange.main,
    "preparing": preparing.main,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(BY_SIZE | ONCE))
    parser.add_argument("--size", choices=campaigns.SCALES, action="append")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the generated campaigns between runs")
    parser.add_argument("--quick", action="store_true", help="without the run of 10,000 actions")
    options = parser.parse_args()
    if not os.environ.get("DISPLAY"):
        sys.exit(
            subprocess.call(
                ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", sys.executable, "-m", __package__, *sys.argv[1:]]
            )
        )
    sys.stdout.reconfigure(line_buffering=True)
    compileall.compile_dir(Path(gm_companion.__file__).parent, quiet=1)  # as an installed copy is
    parts = options.parts or [*BY_SIZE, *ONCE]
    with tempfile.TemporaryDirectory() as scratch:
        folder, os.environ["GM_COMPANION_HOME"] = options.keep or Path(scratch), scratch
        for size in (options.size or campaigns.SCALES) if BY_SIZE.keys() & parts else ():
            if not (made := folder / f"{size}-as-made.gmc").exists():
                campaigns.build(made, campaigns.SCALES[size], options.seed)
            for part in (part for part in parts if part in BY_SIZE):
                print(f"{part}, {size} campaign ({made.stat().st_size / 1e6:.0f} MB, seed {options.seed})")
                # A place of its own, or the app would find that an older copy had replaced the last part's play.
                with tempfile.TemporaryDirectory(dir=scratch) as place:
                    BY_SIZE[part](Path(shutil.copy(made, Path(place, f"{size}.gmc"))))
        for part in (part for part in parts if part in ONCE):
            print(part)
            ONCE[part]()
