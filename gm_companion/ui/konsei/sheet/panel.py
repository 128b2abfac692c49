"""A Konsei character sheet."""

from PySide6.QtWidgets import QSizePolicy

from gm_companion.model.fields import Field
from gm_companion.model.konsei import advancement, armour, count, domination, traits
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, TROOPS, Unit, Zone
from gm_companion.model.log import explain, signed, signed_terms
from gm_companion.model.terms import Terms, total
from gm_companion.model.views import Meter, Style
from gm_companion.model.wording import label as label_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.input_layout import band, input_grid
from gm_companion.ui.forms.inputs import ChoiceInput
from gm_companion.ui.konsei.sheet.gear import KitsPage
from gm_companion.ui.konsei.sheet.skills import SkillsPage, points, show_points
from gm_companion.ui.konsei.sheet.traits import TraitsPage
from gm_companion.ui.panels.sheet.bare import OVERRIDE, Bare, derive
from gm_companion.ui.panels.sheet.labels import heading, say, small, summarise
from gm_companion.ui.panels.sheet.notes import NotesPage
from gm_companion.ui.panels.sheet.page import SheetPage
from gm_companion.ui.panels.sheet.panel import SheetFrame
from gm_companion.ui.panels.sheet.tile import Tile
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, column
from gm_companion.ui.widgets.text import label

_OVERRIDE_THE_MOST = "Type a number to set the most yourself. Clear it to go back to the rules."
# Each attribute's kanji, caption and tooltip.
_ATTRIBUTES = {
    "courage": ("勇", "attacks", "Attacks, Breakthroughs and facing fear."),
    "finesse": ("技", "Energy", "Adds to Energy, and breaks ties in the count."),
    "physique": ("體", "Wounds", "Adds to a Lord's Wounds, bears armour and resists Overload."),
    "wisdom": ("智", "orders", "A wise leader's orders to a squad cost less."),
    "presence": ("美", "Domination", "When positive, it adds to a leader's Domination."),
    "fate": ("運", "Fate uses", "How often a Lord may nudge a die in a fight."),
}
# Each tile's title, by the field that it is for.
_TITLES = {
    "members": "Squad",
    "wounds": "Wounds",
    "defense": "Defense",
    "energy": "Energy",
    "fate-uses": "Fate uses",
    "breath": "Breath limit",
    "domination": "Domination",
    "cohesion": "Cohesion",
}
# For a field that is a maximum, the field of what is left of it. Its tile shows both.
_LEFT = {"members": "members-left", "wounds": "wounds-left", "energy": "energy-left", "fate-uses": "fate-left"}


class CharacterPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        px = theme.now.px
        self.raise_dan = button("Raise Dan", self._raise_dan)
        self.commander = self.named("commander")
        self.dan = self.named("dan", width=px(44))
        standing = band(
            self.named("rank", width=px(90)),
            self.named("class"),
            self.commander,
            self.dan,
            self.raise_dan,
            spacing=10,
        )
        title = heading("Attributes")
        self.points = label(role="dim")
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.method = self.named("method", width=px(80))
        attributes = []
        for name, (kanji, caption, use) in _ATTRIBUTES.items():
            tile = Tile(name.title(), self.input(name, Bare), ornament=kanji)
            tile.tell(caption, use, "Type a number, or press ↑ or ↓.")
            attributes.append(tile)
        self.tiles = {name: self._tile(name) for name in _TITLES}
        self.stance = self.named("stance")
        worn = self.named("armour", width=px(84)), self.named("shield"), self.named("initiative", width=px(44))
        self.known = small(pixels=12, wrap=True)
        defences = band(*worn, self.stance, spacing=10)
        column(
            standing,
            band(title, self.points, self.method, spacing=10),
            band(*attributes, spacing=4),
            band(*self.tiles.values(), spacing=4),
            defences,
            self.known,
            None,
            on=self,
        )

    def _tile(self, name: str) -> Tile:
        names = (_LEFT[name], name) if name in _LEFT else (name,)
        return Tile(_TITLES[name], *(self.input(each, Bare) for each in names))

    def text_of(self, field: Field[Fight, Unit], scene: Fight, unit: Unit) -> str:
        return signed(field.get(scene, unit)) if field.name in ATTRIBUTES else super().text_of(field, scene, unit)

    def _raise_dan(self) -> None:
        self.flush()
        if self.subject:
            fight = self.session.scene_of((self.subject.unit,), self.subject.at)
            unit = fight.unit(self.subject.unit)
            self.set("dan", str(fight.profile(unit).sheet.dan + 1), self._announce)

    def _announce(self) -> None:
        if self.subject:
            fight = self.session.scene_of((self.subject.unit,), self.subject.at)
            unit = fight.unit(self.subject.unit)
            profile = fight.profile(unit)
            left = [
                points(advancement.attribute_points_left(profile), "attribute point"),
                points(advancement.skill_points_left(profile), "skill point"),
            ]
            if open_slots := traits.slots(profile.sheet, profile.rules).open:
                left.append(points(len(open_slots), "trait slot"))
            more = f": {', '.join(left)}" if advancement.is_person(fight, unit) else ""
            self.session.say(f"{fight.name(unit)} is Dan {profile.sheet.dan}{more}.")

    def draw(self, fight: Fight, unit: Unit) -> None:
        profile = fight.profile(unit)
        person = advancement.is_person(fight, unit)
        show_points(self.points, advancement.attribute_points_left(profile) if person else None, "point")
        array = ", ".join(map(signed, profile.rules.attribute_array))
        start = f"{profile.rules.starting_attribute_points} points, or the array {array}"
        say(self.points, self.points.text(), f"A character starts with {start}. Each even Dan gives one more.")
        self.method.setVisible(person)
        stances = any(each.ability.when == "stance" for each in profile.maneuvers.values())
        self.stance.setVisible(stances or unit.stance is not None)
        self.commander.setVisible(profile.rank in TROOPS)
        for each in (self.dan, self.raise_dan):
            each.setVisible(person or profile.is_leader)
        self._draw_tiles(fight, unit)
        known = []
        for skill in sorted(profile.sheet.skills, key=lambda skill: STAGES.index(profile.stage(skill)), reverse=True):
            stage = profile.stage(skill)
            known.append(skill if stage == "novice" else f"{skill} ({stage.title()})")
        carried = [kit for kit in profile.sheet.gear if kit.kind not in ("class", "skill")]
        summarise(self.known, carried, known, "Next, choose Skills and Gear above.")

    def _draw_tiles(self, fight: Fight, unit: Unit) -> None:
        profile = fight.profile(unit)
        cohesion = fight.cohesion(unit)
        shown = {
            "members": not profile.is_leader,
            "breath": profile.energy is not None,
            "domination": True,
            "cohesion": cohesion is not None,
        }
        for name, tile in self.tiles.items():
            tile.setVisible(shown.get(name, profile.rank != "mob"))
        members = Meter(fight.members(unit), profile.size)
        self.tiles["members"].tell("", "Members standing, and the full strength.", meter=(members, "pips"))
        self._draw_pool("wounds", fight.wounds(unit), profile.wounds_terms, "pips")
        self._draw_pool("energy", fight.energy(unit), profile.energy_terms, "bar")
        self._draw_pool("fate-uses", fight.fate(unit), profile.fate_terms, "diamonds")
        self._draw_number("defense", profile.defense_terms, armour.defense_terms(fight, unit))
        self._draw_number("breath", profile.breath_terms, count.breath_terms(fight, unit))
        self._draw_domination(domination.share(fight, unit, fight.zones.get(unit.zone, Zone())))
        meter = Meter(cohesion, profile.rules.most_cohesion)
        self.tiles["cohesion"].tell("", "At 0 you are asked whether the squad flees.", meter=(meter, "pips"))

    def _draw_pool(self, name: str, left: int, terms: Terms, style: Style) -> None:
        tile, title = self.tiles[name], _TITLES[name]
        tile.show_left(shown=bool(terms))
        derive(self.inputs[name], total(terms) if terms else "–")
        if terms:
            why = f"{title}: {left} left of {total(terms)}.", explain(terms), _OVERRIDE_THE_MOST
            tile.tell("", *why, meter=(Meter(left, total(terms)), style))
        else:
            tile.tell("none", f"This rank has no {title}. Type a number to give it some.")

    def _draw_number(self, name: str, usual: Terms, now: Terms) -> None:
        derive(self.inputs[name], total(usual))
        changed = total(now) != total(usual)
        if changed:
            caption = f"now {total(now)}"
        elif usual[0].source == "base":
            caption = ""
        else:
            caption = label_of(usual[0])
        self.tiles[name].tell(caption, f"{_TITLES[name]} {total(now)}", explain(now), OVERRIDE, urgent=changed)

    def _draw_domination(self, share: domination.Share) -> None:
        own = f"{share.own:.3g}"
        derive(self.inputs["domination"], own)
        caption = ""
        if extra := total(share.extras):
            source = label_of(share.extras[0]) if len(share.extras) == 1 else "more"
            caption = f"{signed(extra)} {source}"
        why = ", ".join([f"{own} as it stands", *signed_terms(share.extras)])
        self.tiles["domination"].tell(caption, f"What it adds to its side's hold on a zone: {why}.", OVERRIDE)


class ScentAndLaw(NotesPage):
    titles = ("Scent", "Law")
    hints = ("What the table sees, hears and feels of them.", "What the rules make of them: tactics, traits, secrets.")


class WhoPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        who = self.input("player"), self.input("title"), self.input("way"), self.input("heart", ChoiceInput)
        about = "These go on the printed sheet. The rules of the Hearts were not available to us, so none is played."
        column(input_grid(who), label(about, "dim", wrap=True), None, on=self, margin=4, spacing=12)


class SheetPanel(SheetFrame):
    kinds = (
        ("Character", CharacterPage),
        ("Skills", SkillsPage),
        ("Traits", TraitsPage),
        ("Gear", KitsPage),
        ("Who", WhoPage),
        ("Notes", ScentAndLaw),
    )

    def new_character(self) -> None:
        self.flush()
        self.session.ui.guide_new_character(self, self.session, at=0)
