"""Character sheets and stat cards as PDF."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QFontDatabase, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from gm_companion.campaign import OpenCampaign
from gm_companion.model.abilities import passives
from gm_companion.model.command import look
from gm_companion.model.commands.units import unit_namer
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene
from gm_companion.model.secrecy.handouts import may_have_sheet, players_sheets, print_title
from gm_companion.ui.core.game_ui import GameUi
from gm_companion.ui.core.pictures import stored_picture
from gm_companion.ui.printing.facts import joined
from gm_companion.ui.printing.strips import DIM, DPI, PT, Setter, Strip, Type, frame, height, stacked
from gm_companion.ui.printing.unit_pages import Printed

_GM_COPY = "GM's copy"
_MARGIN = 38 * PT
_FOOT = 14 * PT
_GUTTER = 10 * PT
_PADDING = 8 * PT
_SHEET_SIZES = (9, 8.5, 8, 7.5)  # of the body text, in points
_MOST_TO_SHRINK = 1.4  # pages; a longer sheet would not fit even in the smallest type

Pictures = Callable[[str], QImage]


class _Pages:
    """Fills columns from top to bottom, and pages from left to right."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, *, columns: int, footer: str) -> None:
        self.writer = writer
        self.painter = painter
        self.setter = Setter(writer)
        self.columns = columns
        self.footer = footer
        self.width = (writer.width() - 2 * _MARGIN + _GUTTER) / columns - _GUTTER
        self.height = writer.height() - 2 * _MARGIN - _FOOT
        # As if a column before the first were full, so that whatever comes first turns to page 1.
        self.column = -1
        self.used = self.height

    def turn(self) -> None:
        self.column += 1
        self.used = 0
        page, column = divmod(self.column, self.columns)
        if column == 0:
            if page:
                self.writer.newPage()
            words = f"{self.footer}  ·  {page + 1}", Type(7, colour=DIM)
            lines = self.setter.text(self.writer.width() - 2 * _MARGIN, words, centred=True)
            stacked(lines).draw(self.painter, _MARGIN, self.writer.height() - _MARGIN - _FOOT / 2)

    def flow(self, strips: Sequence[Strip], *, padding: float = 0, goes_on: Sequence[Strip] = ()) -> None:
        """With `padding`, in a frame. `goes_on` heads each later column."""
        room = self.height - 2 * padding
        if self.used + height(strips) > room and self.used:
            self.turn()
        for index, column in enumerate(_columns(strips, room, goes_on)):
            if index:
                self.turn()
            x, y = _MARGIN + self.column % self.columns * (self.width + _GUTTER), _MARGIN + self.used
            stacked(column).draw(self.painter, x + padding, y + padding)
            if padding:
                frame(self.painter, QRectF(x, y, self.width, height(column) + 2 * padding), DIM, radius=5)
            self.used += height(column) + 2 * padding + _GUTTER


def _columns(strips: Sequence[Strip], room: float, goes_on: Sequence[Strip]) -> Iterator[list[Strip]]:
    """Each takes as many strips as fit, and at least one. If it can, it ends on one that is not kept with the next."""
    start = 0
    heading: Sequence[Strip] = ()
    while start < len(strips):
        end = start + 1
        left = room - height(heading) - strips[start].height
        while end < len(strips) and strips[end].height <= left:
            left -= strips[end].height
            end += 1
        if end < len(strips):
            end = next((cut for cut in range(end, start, -1) if not strips[cut - 1].keep), end)
        yield [*heading, *strips[start:end]]
        start = end
        heading = goes_on


def _goes_on(pages: _Pages, name: str) -> list[Strip]:
    return pages.setter.text(
        pages.width - 2 * _PADDING, (f"{brief(name)}, continued", Type(8, colour=DIM, italic=True))
    )


def _on_one_page(set_at: Callable[[float], list[Strip]], room: float) -> list[Strip]:
    """In smaller type if that saves a second page."""
    usual, *smaller = _SHEET_SIZES
    strips = set_at(usual)
    if room < height(strips) < room * _MOST_TO_SHRINK:
        return next((each for each in map(set_at, smaller) if height(each) <= room), strips)
    return strips


def _sheets(pages: _Pages, scene: Scene, units: Iterable[Unit], picture: Pictures, ui: GameUi, *, warning: str) -> None:
    def sheet(unit: Unit, size: float) -> list[Strip]:
        fresh = replace(unit.fresh(), zone=0)
        printed = Printed(
            setter=pages.setter, scene=scene, unit=fresh, picture=picture, ui=ui, width=pages.width, size=size
        )
        return printed.sheet(warning)

    for unit in units:
        pages.turn()
        pages.flow(_on_one_page(partial(sheet, unit), pages.height), goes_on=_goes_on(pages, scene.name(unit)))


def _cards(pages: _Pages, scene: Scene, picture: Pictures, ui: GameUi) -> None:
    alike: dict[bytes, list[Unit]] = {}
    namer = unit_namer(scene)
    for unit in sorted(scene.units.values(), key=lambda unit: unit.side == "ally"):
        own = scene.characters[unit.character]
        # Copies that differ only in harm share a card, unless that harm changes one of their numbers.
        facts = ui.print_facts(scene, replace(unit, zone=0))
        character = replace(own.as_new(), id=0, home=0, name=namer.stem(own.name), conditions=own.conditions)
        numbers = [meter.terms for meter in scene.game.card(scene, replace(unit, zone=0)).meters]
        alike.setdefault(msgspec.json.encode((character, unit.side, facts, numbers)), []).append(unit)
    for copies in alike.values():
        printed = Printed(
            setter=pages.setter,
            scene=scene,
            unit=replace(copies[0], zone=0),
            picture=picture,
            ui=ui,
            width=pages.width - 2 * _PADDING,
            size=7.5,
        )
        name = scene.name(copies[0])
        title = name if len(copies) == 1 else f"{namer.stem(name)} ×{len(copies)}"
        pages.flow(printed.stat_card(title, copies), padding=_PADDING, goes_on=_goes_on(pages, title))


def _warning(scene: Scene, units: Iterable[Unit], *, with_secrets: bool) -> str:
    """Why a print is not for the players, or nothing if it is."""
    if with_secrets:
        return f"{_GM_COPY}, with notes and secrets. Not for the players."
    if all(may_have_sheet(scene, unit) for unit in units):
        return ""
    return f"{_GM_COPY}, with an enemy's numbers. For a player's copy, make the unit an ally."


def _need_fonts() -> None:
    if QApplication.instance() is None:  # from the command line, which may have no display
        # Offscreen Qt does not see Windows' fonts, and Windows' own platform can do without a display.
        QApplication(["gm-companion", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    if not QFontDatabase.families():  # every letter would be a black box
        raise Refusal("A PDF needs a font, and this system has none. Install one, such as DejaVu Sans.")


def render(campaign: OpenCampaign, what: str, ui: GameUi) -> bytes:
    """`what` is "sheets" for the players, or "gm-sheets" or "cards" for the GM."""
    party: Scene = look(campaign.state, PARTY)
    scene: Scene = party if what != "cards" and party.units else look(campaign.state, backstage=what != "sheets")
    if not scene.units:
        raise Refusal("There is nobody to print. Add a unit first.")
    for_gm = what != "sheets"
    units = list(scene.units.values())
    title = print_title(scene, for_gm=for_gm)
    if not for_gm:
        scene, units = players_sheets(scene)
    if not units:
        raise Refusal("Everyone here is hidden from the players. Print the GM's copy, which is what=gm-sheets.")
    warning = _warning(scene, units, with_secrets=for_gm)
    _need_fonts()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(DPI)
    writer.setTitle(f"{title} ({_GM_COPY})" if warning else title)
    writer.setCreator("GM Companion")
    footer = joined((_GM_COPY if warning else "", brief(title), scene.game.credit), "  ·  ")
    pictures = cache(partial(stored_picture, campaign))
    with QPainter(writer) as painter, passives.apart(scene):
        if what == "cards":
            _cards(_Pages(writer, painter, columns=2, footer=footer), scene, pictures, ui)
        else:
            pages = _Pages(writer, painter, columns=1, footer=footer)
            _sheets(pages, scene, units, pictures, ui, warning=warning)
    return bytes(buffer.data().data())
