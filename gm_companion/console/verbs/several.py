"""What the lines for several units share."""

from gm_companion.console.line import Args
from gm_companion.console.matching import units_by_name
from gm_companion.model.group_checks import Crowd, Group
from gm_companion.model.refusal import Refusal

GROUP_OPTIONS = "[side=party|ally|enemy] [on=UNIT,…]"
_CROWDS: dict[str, Crowd] = {"party": "party", "ally": "ally", "enemy": "enemy"}


def group_of(args: Args) -> Group:
    """Read before the line's own names, since those of `on=` may run on into the next words."""
    if "side" in args.values and "on" in args.values:
        raise Refusal("Give side= or on=, and not both.", field="on")
    return args.several_in("on", units_by_name(args.scene)) or args.option("side", _CROWDS, "ally")
