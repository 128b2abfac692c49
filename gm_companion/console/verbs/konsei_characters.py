"""Konsei's verbs for making a character, and for entering a class or a background from the rulebook."""

from msgspec.structs import replace

from gm_companion.console.line import Args
from gm_companion.console.verb import Verb
from gm_companion.model.command import Command
from gm_companion.model.commands.library import SaveTemplate, entry_for_gear
from gm_companion.model.commands.rewards import members_by_name
from gm_companion.model.konsei import outfits
from gm_companion.model.konsei.aftermath import RaiseDan
from gm_companion.model.konsei.character_fields import PERSON, skill_list
from gm_companion.model.konsei.creation import MakeCharacter
from gm_companion.model.konsei.fight import Fight
from gm_companion.model.konsei.records import ATTRIBUTES, Kit, KitKind
from gm_companion.model.names import read_name, spelt_as

_ANSWERS = ("class", "background", *ATTRIBUTES, "class-trait", "trait", "weapon", "spells", "armour")
_LISTED = {"background-skills": "background", "skills": "skill"}
"""The options that answer several questions, with the stem of those questions' ids."""


def _skills(args: Args[Fight], key: str, otherwise: tuple[str, ...] = ()) -> tuple[str, ...]:
    if key not in args.values:
        return otherwise
    return skill_list(args.scene.game.rules).read(args.string(key), key, args.scene)


def _create(args: Args[Fight]) -> Command:
    answers = {key: args.string(key) for key in _ANSWERS if key in args.values}
    for key, stem in _LISTED.items():
        answers |= {f"{stem}-{number}": skill for number, skill in enumerate(_skills(args, key), 1)}
    values = {key: args.string(key) for key in PERSON if key in args.values}
    return MakeCharacter(args.word("name", last=True), answers, values)


def _kit(args: Args[Fight], kind: KitKind) -> Kit:
    """The one of that name, or a new one."""
    name = read_name(args.word("name", last=True))
    known = outfits.catalogue(args.scene).of(kind)
    found = spelt_as(name, known)
    return known[found[0]] if found else Kit(name, kind=kind)


def _save(fight: Fight, kit: Kit) -> Command:
    return SaveTemplate(entry_for_gear(fight, kit, over=outfits.entry_named(fight, kit.kind, kit.name)))


def _save_class(args: Args[Fight]) -> Command:
    kit = _kit(args, "class")
    entered = replace(
        kit,
        trained=_skills(args, "trained", kit.trained),
        novice=_skills(args, "novice", kit.novice),
        may_master=_skills(args, "master", kit.may_master),
        free_entry=args.flag("core-entry", default=kit.free_entry),
    )
    return _save(args.scene, entered)


def _save_background(args: Args[Fight]) -> Command:
    kit = _kit(args, "background")
    return _save(args.scene, replace(kit, skills=_skills(args, "skills", kit.skills)))


def _raise_dan(args: Args[Fight]) -> Command:
    return RaiseDan(args.several("party member", members_by_name(args.scene)) if args.words else ())


VERBS: tuple[Verb[Command, Fight], ...] = (
    Verb(
        "create",
        "NAME " + " ".join(f"[{key}=]" for key in (*_ANSWERS, *_LISTED, *PERSON)),
        "Make a legal Dan 1 party member, with the usual choice for whatever is left out",
        _create,
    ),
    Verb(
        "save-class",
        "NAME [trained=] [novice=] [master=] [core-entry=]",
        "Enter a class in the library, or change one for everybody",
        _save_class,
    ),
    Verb("raise-dan", "[MEMBERS]", "Raise the Dan of the party, or of some of it, by one", _raise_dan),
    Verb("save-background", "NAME [skills=]", "Enter a background in the library, or change one", _save_background),
)
