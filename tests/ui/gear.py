"""For the tests of both games' gear editors."""

from gm_companion.model.commands.units import SetSheet
from gm_companion.model.refusal import Refusal


def give_to(desk, name):
    """A way of saving gear that makes it all that the unit of that name carries."""

    def save(gear):
        done = desk.session.attempt(SetSheet(desk.id_of(name), gear=(gear,)))
        return done if isinstance(done, Refusal) else None

    return save
