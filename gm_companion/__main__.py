"""Run by `python -m gm_companion`, and by the one-folder app."""

import sys

from gm_companion.cli import main

if __name__ == "__main__":
    if sys.stderr is None:  # a windowed program on Windows
        from gm_companion.folders import data_folder

        data_folder().mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = (data_folder() / "output.log").open("a", buffering=1, encoding="utf-8")
    if getattr(sys, "frozen", False):  # a worker process is this same program, started again
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
