"""From starting the process to a painted window, against a bare Qt window with four docks."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.timing import resident_mib

# Both programs run this in place of the event loop: it reports once the window is exposed and painted.
PROBE = """
import os, sys
from PySide6.QtWidgets import QApplication, QMainWindow
def until_painted(app):
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    app.processEvents()
    print(flush=True)
    sys.stdin.read()
    os._exit(0)
QApplication.exec = until_painted
"""
BARE = (
    PROBE
    + """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QLabel
app, window = QApplication([]), QMainWindow()
for area in (1, 2, 4, 8):  # left, right, top and bottom
    dock = QDockWidget("Dock")
    dock.setWidget(QLabel("A panel"))
    window.addDockWidget(Qt.DockWidgetArea(area), dock)
window.resize(1366, 768)
window.show()
app.exec()
"""
)
# The app's way in is imported before Qt, as it is at a real launch.
OURS = "import gm_companion.ui.shell.app" + PROBE + "from gm_companion.cli import main; main(sys.argv[1:])"


def once(program, *arguments):
    began = time.perf_counter()
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return (time.perf_counter() - began) * 1e3, resident_mib(process.pid)


def main(path):
    runs = [(*once(BARE), *once(OURS, path)) for _ in range(12)][1:]  # the first only warms the disk's cache
    bare, bare_memory, ours, memory = map(median, zip(*runs, strict=True))
    print(f"  launch {ours:.0f} ms, bare window {bare:.0f} ms: {ours / bare:.2f} times")
    print(f"  memory {memory:.0f} MiB, bare window {bare_memory:.0f} MiB: {memory / bare_memory:.2f} times")
