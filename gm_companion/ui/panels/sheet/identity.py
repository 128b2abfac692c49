"""The margin beside every page of the sheet: who it is, and the limits that the sheet breaks."""

from collections.abc import Sequence
from functools import partial

from gm_companion.model.command import Command
from gm_companion.model.commands.units import SetUnit
from gm_companion.model.names import brief
from gm_companion.model.records import PARTY, Unit
from gm_companion.model.scene import Scene
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input import Input
from gm_companion.ui.forms.inputs import FlagInput, LineInput
from gm_companion.ui.panels.sheet.bare import Words
from gm_companion.ui.panels.sheet.labels import say, small
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.portrait import Portrait
from gm_companion.ui.panels.sheet.staging import Staging
from gm_companion.ui.panels.sheet.subject import Subject
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.text import tip

MARGIN_WIDTH = 148
_NAME_SIZES = (17, 15, 13, 11)
_MOST_BROKEN_LIMITS = 40


class Identity(SheetPage[Scene, Unit]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.portrait = Portrait(session)
        name = self.input("name", partial(Words, pixels=17, weight="serif"))
        alias = self.input("alias", partial(Words, pixels=12, weight="plain"))
        assert isinstance(alias, LineInput)
        alias.line.setPlaceholderText("Add an alias")
        alias.setToolTip(tip("Alias: the name that the players see instead."))
        tags = self.input("tags", partial(Words, pixels=12, weight="plain"))
        assert isinstance(tags, LineInput)
        tags.line.setPlaceholderText("Add tags")
        tags.setToolTip(tip("Tags: what it is, such as yoma, with commas between. An ability can ask for one."))
        self.limits = small(role="error", wrap=True)
        self.limits.setAccessibleName("Broken limits")
        side = self.input("side")
        hidden = self.named("hidden")
        party = self.named("party")
        own_dice = self.named("own-dice")
        own_dice.setToolTip(tip("Its player rolls real dice, and the tray asks for them."))
        side.editor.setMinimumWidth(1)
        hidden.setToolTip(tip("Kept from the players' display."))
        party.setToolTip(tip("A party member lives in the campaign, and keeps its harm between encounters."))
        self.staging = Staging(session)
        who = column(self.portrait, name, alias, spacing=1)
        standing = row(side, hidden, spacing=4)
        column(who, standing, party, own_dice, self.staging, tags, self.limits, None, on=self, spacing=4)

    def command(self, subject: Subject, input: Input) -> Command:
        if input.field.name == "party" and isinstance(input, FlagInput) and input.box.isChecked():
            return SetUnit(subject.unit, {"party": "yes", "side": "ally"}, at=subject.at)
        return super().command(subject, input)

    def draw(self, scene: Scene, unit: Unit) -> None:
        game = self.session.game
        card = self.session.card(unit.id) or game.card(scene, unit)
        self.portrait.show_card(Subject(unit.id, scene.encounter.id), card)
        self._fit_name(scene.name(unit))
        self.inputs["party"].setEnabled(scene.encounter.id != PARTY)
        self.staging.show_unit(scene, unit)
        self._show_broken_limits(game.flags(scene, unit))

    def _fit_name(self, name: str) -> None:
        fonts = [theme.now.font(pixels, "serif") for pixels in _NAME_SIZES]
        room = theme.now.px(MARGIN_WIDTH - 12)
        fitting = next((font for font in fonts if font.width(name) < room), fonts[-1])
        self.inputs["name"].editor.setFont(fitting.font)
        self.inputs["name"].setToolTip(tip(name))

    def _show_broken_limits(self, broken: Sequence[str]) -> None:
        lines = [f"▲ {brief(limit, 160)}" for limit in broken[:_MOST_BROKEN_LIMITS]]
        if len(broken) > _MOST_BROKEN_LIMITS:
            lines.append(f"and {len(broken) - _MOST_BROKEN_LIMITS} more")
        explanation = "A sheet that breaks a limit is kept as it is." if broken else ""
        say(self.limits, "\n".join(lines), explanation)

    def show_unit(self, scene: Scene, unit: Unit) -> None:
        super().show_unit(scene, unit)
        for input in self.inputs.values():
            if isinstance(input, LineInput) and not input.line.hasFocus():
                input.line.setCursorPosition(0)  # a long name shows its beginning
