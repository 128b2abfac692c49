"""An Exigency character sheet."""

from functools import partial

from gm_companion.model.exigency import rollers
from gm_companion.model.exigency.fields import base_field_name, explained, field_name
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, GROUPS, Attribute, Pool, Unit
from gm_companion.model.log import explain
from gm_companion.model.terms import Terms, total
from gm_companion.model.views import Meter
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.sheet.gear import ExigencyGearPage
from gm_companion.ui.exigency.sheet.specialities import SpecialitiesPage, base_value, check_words
from gm_companion.ui.forms.input_layout import band
from gm_companion.ui.panels.sheet.bare import OVERRIDE, Bare, derive
from gm_companion.ui.panels.sheet.labels import small, summarise
from gm_companion.ui.panels.sheet.notes import NotesPage
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.panel import SheetFrame
from gm_companion.ui.panels.sheet.pips import PipRow, Training
from gm_companion.ui.panels.sheet.tile import Tile
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, restyle, row
from gm_companion.ui.widgets.tab_order import ASIDE


class CharacterPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        px = theme.now.px
        self.tiles: dict[str, Tile] = {}
        self.saves: dict[str, PipRow] = {}
        attributes = band(*map(self._attribute_tile, ATTRIBUTES))
        guards = band(
            *map(self._pool_tile, GROUPS),
            self._reduction_tile("armour", "Armour"),
            self._reduction_tile("psi-reduction", "Psi Defence"),
        )
        saves = band(*(self._save_tile(each.name) for each in session.scene.game.rules.specialities if each.save))
        self.initiative = self.named("initiative", width=px(48))
        criticals = self.named("critical-range", width=px(44)), self.named("critical-bonus", width=px(44))
        self.known = small(pixels=12, wrap=True)
        column(attributes, guards, saves, band(*criticals, self.initiative, spacing=12), self.known, None, on=self)

    def _attribute_tile(self, attribute: Attribute) -> Tile:
        name = attribute.lower()
        score = self.input(name, Bare)
        injury = self.input(f"injured-{name}", partial(Bare, pixels=11, weight="plain"))
        injury.setFixedWidth(theme.now.px(26))
        restyle(injury.editor, **{ASIDE: True})
        self.tiles[name] = Tile(attribute, score, foot=row(None, small("injury"), injury, None, spacing=2))
        return self.tiles[name]

    def _pool_tile(self, pool: Pool) -> Tile:
        name = pool.lower()
        self.tiles[name] = Tile(pool, self.input(f"{name}-left", Bare), self.input(name, Bare))
        return self.tiles[name]

    def _reduction_tile(self, name: str, title: str) -> Tile:
        self.tiles[name] = Tile(title, self.input(name, Bare))
        return self.tiles[name]

    def _save_tile(self, save: str) -> Tile:
        self.saves[save] = PipRow(save, partial(self._train, save), figures=0, titled=False)
        self.tiles[save] = Tile(save, self.input(base_field_name(save), Bare), foot=self.saves[save])
        return self.tiles[save]

    def _train(self, save: str, rank: int) -> None:
        self.set(field_name(save), str(rank))

    def draw(self, fight: Fight, unit: Unit) -> None:
        terms = explained(fight, unit)
        for attribute in ATTRIBUTES:
            self._draw_attribute(fight, unit, attribute, terms[attribute.lower()])
        for pool in GROUPS:
            self._draw_pool(fight, unit, pool, terms[pool.lower()])
        kinds = ", ".join(f"{name} {value}" for name, value in fight.game.rules.armour.items())
        self._draw_reduction("armour", terms["armour"], "off harm to HP", f"Type a number or a kind: {kinds}.")
        self._draw_reduction("psi-reduction", terms["psi-reduction"], "off harm to MP")
        for save in self.saves:
            self._draw_save(fight, unit, save, terms[base_field_name(save)])
        self.initiative.setVisible(fight.encounter.phase != "setup")
        sheet = fight.character(unit).sheet
        ranks = [f"{name} {rank}" for name, rank in sheet.ranks.items() if name not in self.saves]
        summarise(self.known, sheet.gear, ranks, "Next, choose Specialities and Gear above.")

    def _draw_attribute(self, fight: Fight, unit: Unit, attribute: Attribute, terms: Terms) -> None:
        tile = self.tiles[attribute.lower()]
        tile.retitle(attribute, total(terms) if attribute in fight.character(unit).injuries else None)
        check = check_words(rollers.roller(fight, rollers.Contestant(unit.id, attribute)))
        tile.tell("", f"{fight.game.rules.attributes[attribute]}: {explain(terms)}", check)

    def _draw_pool(self, fight: Fight, unit: Unit, pool: Pool, terms: Terms) -> None:
        name = pool.lower()
        left, most = fight.left(unit, pool), fight.most(unit, pool)
        derive(self.inputs[name], most)
        why = (f"{pool}: {left} left of {most}.", explain(terms), OVERRIDE)
        self.tiles[name].tell("", *why, meter=(Meter(left, most), "bar"))

    def _draw_reduction(self, name: str, terms: Terms, caption: str, hint: str = "") -> None:
        is_changed = len(terms) > 1  # by a condition
        if is_changed:
            caption = f"now {total(terms)}"
        self.tiles[name].tell(caption, explain(terms), hint, urgent=is_changed)

    def _draw_save(self, fight: Fight, unit: Unit, save: str, terms: Terms) -> None:
        base, now = base_value(fight, unit, save), total(terms)
        derive(self.inputs[base_field_name(save)], base)
        self.tiles[save].retitle(save, now if now != base else None)
        self.tiles[save].tell("", f"{save} {now}: {explain(terms)}", OVERRIDE)
        rank = fight.character(unit).sheet.ranks.get(save, 0)
        self.saves[save].show_training(Training(rank, spoken=f"rank {rank}", tip=f"{save}, rank {rank}"))


class SheetPanel(SheetFrame):
    kinds = (
        ("Character", CharacterPage),
        ("Specialities", SpecialitiesPage),
        ("Gear", ExigencyGearPage),
        ("Notes", NotesPage),
    )
