"""What a launch must not spend its time on."""

import subprocess
import sys

# It stops where the window would be made.
LAUNCH = """
import linecache, sys, types
from gm_companion.ui.shell import app, system_libraries

def start(path):
    import gm_companion.ui.shell.window
    print(len([name for name in linecache.cache if "gm_companion" in name]))

system_libraries.ready_for_window = lambda: True
sys.modules["gm_companion.ui.shell.startup"] = types.SimpleNamespace(start=start)
app.run(None)
"""


def test_the_source_of_no_module_is_read():
    assert subprocess.check_output([sys.executable, "-c", LAUNCH], text=True).split() == ["0"]
