"""The app's own faults: logged to a file, since a windowed build has no terminal, and then shown."""

import traceback
from contextlib import suppress
from datetime import datetime

from gm_companion import __version__
from gm_companion.folders import data_folder


def report(error: BaseException) -> str:
    """Logs it, and returns what to tell the GM."""
    path = data_folder() / "bugs.log"
    message = f"GM Companion hit a bug ({type(error).__name__}: {error}). The campaign is whole."
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} GM Companion {__version__}", file=log)
            traceback.print_exception(error, file=log)
        return f"{message} Details are in {path}."
    return message
