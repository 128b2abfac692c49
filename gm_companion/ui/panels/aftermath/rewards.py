"""The encounter's rewards, to be prepared, changed and given out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from gm_companion.model import limits
from gm_companion.model.aftermath.records import Reward
from gm_companion.model.aftermath.summary import shares_in_words
from gm_companion.model.commands import rewards
from gm_companion.model.commands.rewards import AddReward, GiveReward, RemoveReward, SetReward
from gm_companion.model.fields import Choice, Label, Whole, setting
from gm_companion.model.names import brief
from gm_companion.model.scene import Scene
from gm_companion.ui.core.action import Entries, fill
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.ask import Ask
from gm_companion.ui.panels.aftermath.rows import Row, Rows
from gm_companion.ui.widgets.controls import button, column, popup, restyle, row, tool_button
from gm_companion.ui.widgets.text import label, tip

_AMOUNT = setting("amount", "Amount", Whole(1, limits.NUMBER))
_QUANTITY = setting("amount", "How many", Whole(1, limits.NUMBER, optional=True))
_COUNTER = setting("name", "Counter", Label())
_TEXT = setting("name", "Reward", Label())
_ITEM = setting("name", "Item", Choice(lambda scene: {name: name for name in sorted(rewards.giveable_gear(scene))}))
_EMPTY = "None yet. The fallen enemies' purses and gear are added when the fight is finished."
_LONGEST_TITLE = 200


def _takers(reward: Reward, scene: Scene) -> dict[str, tuple[int, ...]]:
    """Gear needs someone to carry it."""
    members: dict[str, tuple[int, ...]] = {name: (id,) for name, id in rewards.living_members(scene).items()}
    return members if reward.kind == "item" else {"The party": (), **members}


def _title(reward: Reward) -> str:
    name = brief(reward.name, _LONGEST_TITLE)
    if reward.kind == "counter":
        return f"{reward.amount:,} {name}"
    return name if reward.amount == 1 else f"{name} ×{reward.amount:,}"


def _detail(reward: Reward) -> str:
    facts = []
    if reward.loot:
        facts.append(f"{reward.loot:,} of it loot" if reward.prepared else "Loot")
    if reward.shares:
        facts.append(f"✓ {brief(', '.join(shares_in_words(reward)), _LONGEST_TITLE)}")
    if reward.shares and reward.left:
        facts.append(f"{reward.left:,} left")
    return " · ".join(facts)


class RewardRow(Row[Reward]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.title = label(wrap=True)
        self.detail = label(role="dim", wrap=True)
        self.split = button("Split", self._split)
        self.give = button("Give…", lambda: self._offer(self.give, self._ways_to_give()))
        self.more: QToolButton = tool_button("⋯", lambda: self._offer(self.more, self._edits()))
        words = column(self.title, self.detail, spacing=0)
        row(words, self.split, self.give, self.more, on=self, spacing=4).setStretch(0, 1)

    def show_value(self, value: Reward) -> None:
        self.reward = value
        name = brief(value.name)
        sharers = len(rewards.sharers(self.session.scene))
        if not value.left and (self.give.hasFocus() or self.split.hasFocus()):
            self.more.setFocus()  # Qt would pass it on to the next reward's Give, for a second Enter to press
        self.title.setText(_title(value))
        restyle(self.title, role="" if value.left else "dim")
        self.detail.setText(_detail(value))
        self.detail.setVisible(bool(self.detail.text()))
        can_split = 1 < sharers <= value.left
        if self.split.hasFocus() and not can_split:
            self.give.setFocus()
        self.split.setVisible(can_split)
        self.split.setAccessibleName(f"Split {name}")
        self.split.setToolTip(tip(f"Evenly among the {sharers} who are here. What is left over stays on offer"))
        self.give.setVisible(bool(value.left))
        self.give.setAccessibleName(f"Give {name}")
        self.more.setAccessibleName(f"More for {name}")

    def _offer(self, under: QWidget, entries: Entries) -> None:
        menu = QMenu(self)
        fill(menu, self.session, entries)
        popup(menu, under.mapToGlobal(under.rect().bottomLeft()))

    def _split(self) -> None:
        self.session.run(GiveReward(self.reward.name, rewards.sharers(self.session.scene)))

    def _ways_to_give(self) -> Entries:
        reward = self.reward
        takers = _takers(reward, self.session.scene)
        for name, to in takers.items():
            yield brief(name), partial(self.session.run, GiveReward(reward.name, to))
        if takers and reward.left > 1:
            yield "Part of It…", partial(self._ask_part, reward, next(iter(takers)))

    def _ask_part(self, reward: Reward, first: str) -> None:
        Ask(
            parent=self,
            session=self.session,
            title=f"Give {brief(reward.name)}",
            asked=[(_AMOUNT, "1"), (setting("to", "To", Choice(partial(_takers, reward))), first)],
            build=lambda values: GiveReward(reward.name, values["to"], values["amount"]),
            go="Give",
        )

    def _edits(self) -> Entries:
        yield "Change…", partial(self._ask_change, self.reward)
        yield "Remove", partial(self.session.run, RemoveReward(self.reward.name))

    def _ask_change(self, reward: Reward) -> None:
        amount = (_AMOUNT, str(reward.amount))
        asked = {"item": [amount], "counter": [amount, (_COUNTER, reward.name)], "text": [(_TEXT, reward.name), amount]}
        Ask(
            parent=self,
            session=self.session,
            title="Change Reward",
            asked=asked[reward.kind],
            build=lambda values: SetReward(reward.name, values["amount"], values.get("name")),
        )


def _ask_counter(parent: QWidget, session: Session) -> None:
    usual = next(iter(rewards.counter_names(session.scene)), "Credits")
    Ask(
        parent=parent,
        session=session,
        title="Reward: Money or Another Counter",
        asked=[(_AMOUNT, "10"), (_COUNTER, usual)],
        build=lambda values: AddReward(values["name"], values["amount"], "counter"),
        go="Add",
    )


def _ask_item(parent: QWidget, session: Session) -> None:
    names = sorted(rewards.giveable_gear(session.scene))
    if not names:
        session.say("The library has no gear yet. Add some there first.")
        return
    Ask(
        parent=parent,
        session=session,
        title="Reward: an Item",
        asked=[(_ITEM, names[0]), (_QUANTITY, "")],
        build=lambda values: AddReward(values["name"], values["amount"], "item"),
        go="Add",
    )


def _ask_text(parent: QWidget, session: Session) -> None:
    Ask(
        parent=parent,
        session=session,
        title="Reward: a Line of Text",
        asked=[(_TEXT, "")],
        build=lambda values: AddReward(values["name"], kind="text"),
        go="Add",
    )


def reward_list(panel: QWidget, session: Session) -> Rows[Reward]:
    def adding(text: str, ask: Callable[[QWidget, Session], None], name: str) -> QToolButton:
        return tool_button(text, partial(ask, panel, session), name)

    money = session.game.aftermath.purse or "Money"
    tools = (
        adding(f"+ {money}", _ask_counter, f"Add {money.lower()} or another counter to the rewards"),
        adding("+ Item", _ask_item, "Add an item from the library to the rewards"),
        adding("+ Text", _ask_text, "Add a line of text to the rewards"),
    )
    return Rows("Rewards", partial(RewardRow, session), _EMPTY, *tools)
