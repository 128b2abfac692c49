"""A Konsei character sheet."""

from PySide6.QtWidgets import QSizePolicy

from gm_companion.model.fields import Field
from gm_companion.model.konsei import advancement, count, domination, wounds
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import ATTRIBUTES, STAGES, TROOPS, Unit, Zone
from gm_companion.model.log import explain, signed, signed_terms
from gm_companion.model.terms import Terms, total
from gm_companion.model.views import Meter, Style
from gm_companion.model.wording import label as label_of
from gm_companion.ui.core.session import Session
from gm_companion.ui.konsei.sheet.gear import KitsPage
from gm_companion.ui.konsei.sheet.skills import ClassPage, SkillsPage, points, show_points
from gm_companion.ui.panels.sheet.marks import OVERRIDE, Bare, Tile, derive
from gm_companion.ui.panels.sheet.notes import NotesPage
from gm_companion.ui.panels.sheet.page import SheetPage, band, heading, say, small, summarise
from gm_companion.ui.panels.sheet.panel import SheetFrame
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import button, column
from gm_companion.ui.widgets.text import label

_ATTRIBUTES = {
    "courage": ("勇", "attacks", "Attacks, Breakthroughs and facing fear."),
    "finesse": ("技", "Energy", "Adds to Energy, and breaks ties in the count."),
    "physique": ("體", "Wounds", "Adds to a Lord's Wounds, bears armour and resists Overload."),
    "wisdom": ("智", "orders", "A wise leader's orders to a squad cost less."),
    "presence": ("美", "Domination", "When positive, it adds to a leader's Domination."),
    "fate": ("運", "Fate uses", "How often a Lord may nudge a die in a fight."),
}
_TILES = {
    "Squad": ("members-left", "members"),
    "Wounds": ("wounds-left", "wounds"),
    "Defense": ("defense",),
    "Energy": ("energy-left", "energy"),
    "Fate uses": ("fate-left", "fate-uses"),
    "Breath limit": ("breath",),
    "Domination": ("domination",),
    "Cohesion": ("cohesion",),
}


class CharacterPage(SheetPage[Fight, Unit]):
    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        px = theme.now.px
        self.raise_dan = button("Raise Dan", self._raise_dan)
        self.commander, self.dan = self.named("commander"), self.named("dan", width=px(44))
        standing = band(
            self.named("rank", width=px(90)),
            self.named("class"),
            self.commander,
            self.dan,
            self.raise_dan,
            spacing=10,
        )
        title, self.points = heading("Attributes"), label(role="dim")
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.method = self.named("method", width=px(80))
        attributes = []
        for name, (kanji, caption, use) in _ATTRIBUTES.items():
            attributes.append(Tile(name.title(), self.input(name, Bare), ornament=kanji))
            attributes[-1].tell(caption, use, "Type a number, or press ↑ or ↓.")
        self.tiles = {
            title: Tile(title, *(self.input(name, Bare) for name in names)) for title, names in _TILES.items()
        }
        self.stance = self.named("stance")
        worn = self.named("armour", width=px(84)), self.named("shield"), self.named("initiative", width=px(44))
        self.known = small(pixels=12, wrap=True)
        arms = band(*worn, self.stance, spacing=10)
        column(
            standing,
            band(title, self.points, self.method, spacing=10),
            band(*attributes, spacing=4),
            band(*self.tiles.values(), spacing=4),
            arms,
            self.known,
            None,
            on=self,
        )

    def text_of(self, field: Field[Fight, Unit], scene: Fight, unit: Unit) -> str:
        return signed(field.get(scene, unit)) if field.name in ATTRIBUTES else super().text_of(field, scene, unit)

    def _raise_dan(self) -> None:
        self.flush()
        if self.subject:
            fight = self.session.scene_at(self.subject.at)
            unit = fight.unit(self.subject.unit)
            self.set("dan", str(fight.profile(unit).sheet.dan + 1), self._announce)

    def _announce(self) -> None:
        if self.subject:
            fight = self.session.scene_at(self.subject.at)
            unit = fight.unit(self.subject.unit)
            profile = fight.profile(unit)
            left = (
                points(advancement.attribute_points_left(profile), "attribute point"),
                points(advancement.skill_points_left(profile), "skill point"),
            )
            more = f": {', '.join(left)}" if advancement.is_person(fight, unit) else ""
            self.session.say(f"{fight.name(unit)} is Dan {profile.sheet.dan}{more}.")

    def draw(self, fight: Fight, unit: Unit) -> None:
        profile, person = fight.profile(unit), advancement.is_person(fight, unit)
        show_points(self.points, advancement.attribute_points_left(profile) if person else None, "point")
        array = ", ".join(map(signed, profile.rules.attribute_array))
        start = f"{profile.rules.starting_attribute_points} points, or the array {array}"
        say(self.points, self.points.text(), f"A character starts with {start}. Each even Dan gives one more.")
        self.method.setVisible(person)
        stances = any(each.maneuver.kind == "stance" for each in profile.maneuvers.values())
        self.stance.setVisible(stances or unit.stance is not None)
        self.commander.setVisible(profile.rank in TROOPS)
        for each in (self.dan, self.raise_dan):
            each.setVisible(person or profile.is_leader)
        self._draw_tiles(fight, unit)
        skills = sorted(profile.sheet.skills.items(), key=lambda each: -STAGES.index(each[1]))
        known = [f"{skill} ({stage.title()})" if stage != "novice" else skill for skill, stage in skills]
        summarise(self.known, profile.sheet.gear, known, "Next, choose Skills and Gear above.")

    def _draw_tiles(self, fight: Fight, unit: Unit) -> None:
        profile, tiles, cohesion = fight.profile(unit), self.tiles, fight.cohesion(unit)
        mob = profile.rank == "mob"
        shown = {
            "Squad": not profile.is_leader,
            "Breath limit": profile.energy is not None,
            "Domination": True,
            "Cohesion": cohesion is not None,
        }
        for title, tile in tiles.items():
            tile.setVisible(shown.get(title, not mob))
        members = Meter(fight.members(unit), profile.size)
        tiles["Squad"].tell("", "Members standing, and the full strength.", meter=(members, "pips"))
        self._pool("Wounds", fight.wounds(unit), profile.wounds_terms, "pips")
        self._pool("Energy", fight.energy(unit), profile.energy_terms, "bar")
        self._pool("Fate uses", fight.fate(unit), profile.fate_terms, "diamonds")
        self._number("Defense", profile.defense_terms, wounds.defense_terms(fight, unit))
        self._number("Breath limit", profile.breath_terms, count.breath_terms(fight, unit))
        share = domination.share(fight, unit, fight.zones.get(unit.zone, Zone()))
        own, extra = f"{share.ways / share.scale:.3g}", total(share.extras)
        derive(self.inputs["domination"], own)
        why = ", ".join([f"{own} as it stands", *signed_terms(share.extras)])
        caption = f"{signed(extra)} {label_of(share.extras[0]) if len(share.extras) == 1 else 'more'}" if extra else ""
        tiles["Domination"].tell(caption, f"What it adds to its side's hold on a zone: {why}.", OVERRIDE)
        heart = Meter(cohesion, profile.rules.most_cohesion)
        tiles["Cohesion"].tell("", "At 0 you are asked whether the squad flees.", meter=(heart, "pips"))

    def _pool(self, title: str, left: int, terms: Terms, style: Style) -> None:
        tile = self.tiles[title]
        tile.show_left(bool(terms))
        derive(tile.fields[1], total(terms) if terms else "–")
        if terms:
            why = f"{title}: {left} left of {total(terms)}.", explain(terms), OVERRIDE.replace("set it", "set the most")
            tile.tell("", *why, meter=(Meter(left, total(terms)), style))
        else:
            tile.tell("none", f"This rank has no {title}. Type a number to give it some.")

    def _number(self, title: str, base: Terms, now: Terms) -> None:
        tile, changed = self.tiles[title], total(now) != total(base)
        derive(tile.fields[0], total(base))
        usual = "" if base[0].source == "base" else label_of(base[0])
        caption = f"now {total(now)}" if changed else usual
        tile.tell(caption, f"{title} {total(now)}", explain(now), OVERRIDE, urgent=changed)


class ScentAndLaw(NotesPage):
    titles = ("Scent", "Law")
    hints = ("What the table sees, hears and feels of them.", "What the rules make of them: tactics, traits, secrets.")


class SheetPanel(SheetFrame):
    kinds = (
        ("Character", CharacterPage),
        ("Skills", SkillsPage),
        ("Gear", KitsPage),
        ("Class", ClassPage),
        ("Notes", ScentAndLaw),
    )
