"""An Exigency character sheet."""

from functools import partial

from gm_companion.model.exigency import rollers
from gm_companion.model.exigency.fields import explained, field_name
from gm_companion.model.exigency.fight import Fight
from gm_companion.model.exigency.records import ATTRIBUTES, GROUPS, Strike, Unit, Weapon
from gm_companion.model.exigency.weapons import damage_terms, strike_text
from gm_companion.model.log import explain, signed, signed_terms
from gm_companion.model.refusal import Refusal
from gm_companion.model.terms import total
from gm_companion.model.views import Meter
from gm_companion.ui.core.session import Session
from gm_companion.ui.exigency.sheet.specialities import SpecialitiesPage, base_value, check_words
from gm_companion.ui.panels.sheet.gear import Cells, GearPage
from gm_companion.ui.panels.sheet.marks import OVERRIDE, Bare, PipRow, Tile, Training, derive
from gm_companion.ui.panels.sheet.notes import NotesPage
from gm_companion.ui.panels.sheet.page import SheetPage, band, small, summarise
from gm_companion.ui.panels.sheet.panel import SheetFrame
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import column, row
from gm_companion.ui.widgets.tab_order import ASIDE


class CharacterPage(SheetPage[Fight]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        px, rules = theme.now.px, session.scene.game.rules
        self.tiles: dict[str, Tile] = {}
        for name in map(str.lower, ATTRIBUTES):
            score = self.input(name, Bare)
            injury = self.input(f"injured-{name}", partial(Bare, pixels=11, weight="plain"))
            injury.setFixedWidth(px(26))
            injury.editor.setProperty(ASIDE, True)
            self.tiles[name] = Tile(name.upper(), score, foot=row(None, small("injury"), injury, None, spacing=2))
        attributes = band(*self.tiles.values())
        for name in ("hp", "mp"):
            self.tiles[name] = Tile(name.upper(), self.input(f"{name}-left", Bare), self.input(name, Bare))
        for name, title in (("armour", "Armour"), ("psi-reduction", "Psi Defence")):
            self.tiles[name] = Tile(title, self.input(name, Bare))
        guards = band(*list(self.tiles.values())[len(ATTRIBUTES) :])
        self.saves: dict[str, PipRow] = {}
        for save in (each.name for each in rules.specialities if each.save):
            self.saves[save] = PipRow(save, partial(self._train, save), figures=0, titled=False)
            self.tiles[save] = Tile(save, self.input(f"base-{field_name(save)}", Bare), foot=self.saves[save])
        self.initiative = self.named("initiative", width=px(48))
        criticals = self.named("critical-range", width=px(44)), self.named("critical-bonus", width=px(44))
        self.known = small(pixels=12, wrap=True)
        saves = band(*(self.tiles[save] for save in self.saves))
        column(attributes, guards, saves, band(*criticals, self.initiative, spacing=12), self.known, None, on=self)

    def _train(self, save: str, rank: int) -> None:
        self.set(field_name(save), str(rank))

    def draw(self, fight: Fight, unit: Unit) -> None:
        terms, character, rules = explained(fight, unit), fight.character(unit), fight.game.rules
        for attribute in ATTRIBUTES:
            tile, now = self.tiles[attribute.lower()], character.attribute(attribute)
            tile.retitle(attribute, now if attribute in character.injuries else None)
            check = check_words(rollers.roller(fight, rollers.Attempt(unit.id, attribute)))
            tile.tell("", f"{rules.attributes[attribute]}: {explain(terms[attribute.lower()])}", check)
        for pool in GROUPS:
            name, left, most = pool.lower(), fight.left(unit, pool), fight.most(unit, pool)
            derive(self.inputs[name], most)
            why = f"{pool}: {left} left of {most}.", explain(terms[name]), OVERRIDE
            self.tiles[name].tell("", *why, meter=(Meter(left, most), "bar"))
        kinds = ", ".join(f"{name} {value}" for name, value in rules.armour.items())
        for name, caption, more in (
            ("armour", "off harm to HP", f"Type a number or a kind: {kinds}."),
            ("psi-reduction", "off harm to MP", ""),
        ):
            changed = len(terms[name]) > 1
            self.tiles[name].tell(
                f"now {total(terms[name])}" if changed else caption, explain(terms[name]), more, urgent=changed
            )
        for save, pips in self.saves.items():
            key, rank = f"base-{field_name(save)}", character.sheet.ranks.get(save, 0)
            base, now = base_value(fight, unit, save), total(terms[key])
            derive(self.inputs[key], base)
            self.tiles[save].retitle(save, now if now != base else None)
            self.tiles[save].tell("", f"{save} {now}: {explain(terms[key])}", OVERRIDE)
            pips.show_training(Training(rank, spoken=f"rank {rank}", tip=f"{save}, rank {rank}"))
        self.initiative.setVisible(fight.encounter.phase != "setup")
        ranks = [f"{name} {rank}" for name, rank in character.sheet.ranks.items() if name not in self.saves]
        summarise(self.known, character.sheet.gear, ranks, "Next, choose Specialities and Weapons above.")


def _damage(fight: Fight, unit: Unit, weapon: Weapon, strike: Strike | None) -> tuple[str, str]:
    """As this unit would roll it now."""
    if strike is None:
        return "–", ""
    terms = damage_terms(fight, unit, weapon, strike)
    text = strike_text(Strike(strike.dice, strike.sides, total(terms)))
    return f"{text}, pierce {strike.pierce}" if strike.pierce else text, ", ".join(signed_terms(terms))


class WeaponsPage(GearPage):
    heads = ("Weapon", "Check", "Against", "Single", "Double", "")
    empty = "Unarmed. Add a weapon from the library, or make a new one."

    def lines(self, fight: Fight, unit: Unit, weapon: Weapon) -> list[Cells]:
        try:
            roller = rollers.roller(fight, rollers.Attempt(unit.id, weapon.speciality), weapon)
            check = f"{weapon.speciality} {signed(roller.modifier)}", check_words(roller)
        except Refusal as refusal:
            check = weapon.speciality, str(refusal)
        more = ", ".join(["harms MP"] * weapon.mind + [each.name for each in weapon.effects])
        name = weapon.name, "\n".join(filter(None, (weapon.law, weapon.scent)))
        single, double = (_damage(fight, unit, weapon, strike) for strike in (weapon.single, weapon.double))
        return [(name, check, (weapon.opposed_by, ""), single, double, (more, ""))]


class SheetPanel(SheetFrame):
    kinds = (
        ("Character", CharacterPage),
        ("Specialities", SpecialitiesPage),
        ("Weapons", WeaponsPage),
        ("Notes", NotesPage),
    )
