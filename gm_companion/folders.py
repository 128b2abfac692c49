"""Where the app keeps its own files: settings, backups, the bug log and the first run's sample."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("GM_COMPANION_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path("gm-companion", appauthor=False)
