"""Secrecy belongs to the step. What a secret step leaves waiting carries it on to the step that takes it up."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from gm_companion.model.saved import LeftWaiting

if TYPE_CHECKING:
    from gm_companion.model.scene import Scene

W = TypeVar("W", bound=LeftWaiting)


def unseen_among(scene: "Scene", units: Iterable[int]) -> tuple[int, ...]:
    """Those whose rolls the players are not shown in this step."""
    present = (scene.units[id] for id in dict.fromkeys(units) if id in scene.units)
    return tuple(unit.id for unit in present if unit.hidden or unit.id in scene.step.unseen)


def left_waiting(scene: "Scene", waiting: W, units: Iterable[int] = ()) -> W:
    """A held roll, or a question about these units. If one is hidden, revealing it later must not publish this."""
    if scene.step.secret or unseen_among(scene, units):
        return replace(waiting, secret=True, blind=waiting.blind or scene.step.blind)
    return waiting


def about_last_entry(scene: "Scene", waiting: W) -> W:
    """A question on what has just been logged. If the players were not told of that, its answer must not tell them."""
    return waiting if scene.log.entries[-1].public else replace(waiting, secret=True)


def take_up(scene: "Scene", waiting: LeftWaiting) -> None:
    if waiting.secret:
        scene.step.make_secret(blind=waiting.blind)


@contextmanager
def keeping(scene: "Scene", *, secret: bool, blind: bool = False) -> Iterator[None]:
    """For one roll of a step that settles several, not all of which were made in secret."""
    with scene.step.secrecy(secret=secret, blind=blind):
        yield
