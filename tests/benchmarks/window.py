"""Each feature through the real window, from the input to the end of the repaint. Run as a process of its own."""

import gc
import random
import sys
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_companion.console.words import quote
from gm_companion.model.commands.units import SetUnit
from gm_companion.ui.shell.palette.view import Palette
from gm_companion.ui.shell.window import first_window
from tests.benchmarks.campaigns import word
from tests.benchmarks.timing import bare_commit, ms, p95, resident_mib
from tests.ui.driver.desk import Desk
from tests.ui.driver.hands import LEFT

ROUNDS = 120


def painted(job):
    def both():
        job()
        desk.settle()

    return ms(both)


def key(sequence):
    return lambda: desk.keys(sequence)


def opened(panel):
    """Not through the View menu, whose own painting would be timed too."""
    return desk.window.open_panel(panel)


def report(name, times, floor=0.0):
    print(f"  {name:34} median {median(times) - floor:5.1f} ms, p95 {p95(times) - floor:5.1f} ms")


def any_unit():
    return chance.choice(list(desk.session.scene.units))


def line(text):
    return lambda: desk.window.command_bar.run(text())


def fight_step():
    """What a GM's keys do most: attack, settle the roll, and end the breath when it is spent."""
    encounter = desk.session.scene.encounter
    primary = any(look.primary for look, _ in desk.window.docks["dice"].panel.page.choices.choices)
    if encounter.prompts:
        desk.keys("Shift+F9")
    elif primary:
        desk.keys("F6")
    else:
        desk.keys("F5")


def actions(commit):
    def name():
        return quote(desk.session.scene.name(desk.session.scene.units[any_unit()]))

    zones = [quote(zone.name) for zone in desk.session.scene.zones.values()]
    jobs = {
        "attack, Fate, defence, next breath": fight_step,
        "undo": key("Ctrl+Z"),
        "redo": key("Ctrl+Shift+Z"),
        "correct a number": lambda: desk.session.run(
            SetUnit(any_unit(), {"wounds-left": str(chance.randint(500, 900))})
        ),
        "place a token": line(lambda: f"place {name()} {chance.choice(zones)}"),
        "give a condition": line(lambda: f"condition {name()} Shaken rounds=2"),
        "a check": line(lambda: f"check {name()} perception tn=13 hold=no"),
        "free dice": line(lambda: f"roll {chance.randint(1, 9)}d{chance.randint(2, 99)}+3"),
        "a note": line(lambda: f"note {word(chance)}"),
    }
    print("  On disk and repainted, beyond a bare commit:")
    for title, job in jobs.items():
        while title == "correct a number" and desk.session.scene.encounter.held:
            desk.keys("F6")
        pairs = [(painted(job), ms(commit)) for _ in range(ROUNDS)]
        report(title, [ours for ours, _ in pairs], median(bare for _, bare in pairs))
    adding = cycle((line(lambda: "summon Oni"), key("Ctrl+Del")))
    report("add or remove a unit", [painted(next(adding)) for _ in range(ROUNDS)], ms(commit))
    opening = cycle((line(lambda: "open History"), line(lambda: 'open "The fight"')))
    report("open another encounter", [painted(next(opening)) for _ in range(20)], ms(commit))


def looking():
    print("  With nothing to save:")
    report("select a unit", [painted(lambda: desk.session.select(any_unit())) for _ in range(ROUNDS)])
    board, scene = desk.board, desk.session.scene
    QTest.mousePress(board, LEFT, pos=desk.token(scene.name(scene.units[scene.encounter.active])))
    path = [QPoint(x, 120 + x % 60) for x in range(10, board.width(), 5)]
    report("a frame of dragging a token", [painted(lambda at=at: QTest.mouseMove(board, at)) for at in path])
    QTest.keyClick(board, Qt.Key.Key_Escape)
    QTest.mouseRelease(board, LEFT)

    def typing(title, field):
        times = []
        for text in (*(word(chance) for _ in range(6)), "attack oni", "zzq"):
            desk.type("", into=field)
            times += [painted(lambda letter=letter: desk.type(letter)) for letter in text]
        report(f"a key in {title}", times)
        desk.keys("Escape")

    typing("the command bar", desk.window.command_bar.line)
    desk.keys("Ctrl+K")
    typing("the palette", desk.window.findChild(Palette).line)
    typing("the journal search", opened("journal").finder.line)
    typing("the library search", opened("library").search)
    typing("the rules search", opened("rules").search)
    opened("count")
    opened("board")


def first_uses():
    desk.session.select(any_unit())
    unbuilt = [id for id, dock in desk.window.docks.items() if dock.panel is None]
    times = {id: painted(partial(opened, id)) for id in unbuilt}
    times["palette"] = painted(key("Ctrl+K"))
    desk.keys("Escape")
    print("  First opening, ms: " + ", ".join(f"{name} {taken:.0f}" for name, taken in times.items()))
    for front in ("count", "board", "dice", "roster"):
        opened(front)


def endurance(count):
    desk.session.campaign.file.db.execute("PRAGMA synchronous=OFF")
    marks = []
    for step in range(count + 1):
        fight_step()
        if step % (count // 4) == 0:
            marks.append(f"{resident_mib():.0f}")
    print(f"  MiB at each quarter of {count:,} actions, with every panel built: {', '.join(marks)}")
    desk.window.focus_panel("roster")  # a text field's blinking cursor would count as work
    for _ in range(2):  # the first spell lets the last repaint and any read-ahead finish
        began = time.process_time()
        idling = QEventLoop()
        QTimer.singleShot(5000, idling.quit)
        idling.exec()
    print(f"  CPU in 5 s of idling: {(time.process_time() - began) * 1e3:.1f} ms")


if __name__ == "__main__":
    campaign, long_run = Path(sys.argv[1]), int(sys.argv[2])
    app = QApplication([])
    chance = random.Random()
    window = first_window(campaign)
    gc.freeze()  # as the app does
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(400)
    window.session.campaign.backups.wait()
    desk = Desk(window)
    actions(bare_commit(campaign.parent))
    first_uses()
    looking()
    if long_run:
        endurance(long_run)
    window.close()
