"""An amount that the GM gives as dice. It is rolled inside its command, so that the history can play it again."""

import re

from gm_companion.model import limits
from gm_companion.model.abilities import amounts
from gm_companion.model.abilities.formulas import read_amount
from gm_companion.model.abilities.records import Ability, Amount, Formula, Play
from gm_companion.model.names import brief, fold, read_number
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene

_DIE = re.compile("d[0-9]")


def read_number_or_dice(text: str, scene: Scene, field: str, high: int = limits.NUMBER) -> Amount:
    """`3` or `1d4+1`. No unit is behind it, so it takes no attribute."""
    if not _DIE.search(fold(brief(text))):
        return read_number(text, field, 1, high)
    amount = read_amount(text, scene.game, field, low=1)
    if isinstance(amount, Formula) and amount.attribute:
        raise Refusal(f'Nobody\'s attribute is behind "{brief(text)}": give its number.', field=field)
    return amount


def thrown(scene: Scene, formula: Formula, what: str) -> int:
    """The log tells of the roll as "The amount for `what`"."""
    scene.dice.need_enough(formula.dice, formula.sides)
    return amounts.roll(scene, formula, Play(Ability(brief(what, 200))))


def rolled(scene: Scene, amount: Amount, what: str) -> int:
    """Dice with a penalty come to 1 at worst."""
    return amount if isinstance(amount, int) else max(1, thrown(scene, amount, what))
