"""Offers the library entries, tables and conditions that a new campaign has and this one lacks, with a tick each."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTreeWidgetItem

from gm_companion.exchange.stock.offer import Group, Item, offer_to
from gm_companion.exchange.stock.taking import take
from gm_companion.model.abilities.words import Words
from gm_companion.model.names import listing
from gm_companion.model.records import ConditionKind, RollTable, Template
from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.library_entries import Describer, EntryPage, EntryPreview, source_of
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.controls import flat_list, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label

_TITLES: dict[Group, str] = {
    "corrected": "Corrected",
    "superseded": "Superseded",
    "sheets": "Copies on sheets",
    "new": "New",
}
_MEANINGS: dict[Group, str] = {
    "corrected": "Each replaces the one that this campaign began with, which you have not changed.",
    "superseded": "A new campaign no longer has these. They leave the library, and stay on any sheet.",
    "sheets": "Units that carry an unchanged copy of one of these get today's. Their harm and conditions stay.",
    "new": "Each is added, with any new creature that it summons. A class or skill gives its holders its traits.",
}
_HOW = "Nothing that you have changed, renamed or deleted is touched, and Undo takes it all back."
_UP_TO_DATE = "This campaign has all that a new one starts with, but for what you have changed or deleted."
_MOST_NAMED = 8
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class StockDialog(Dialog):
    usual_height = 540

    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "Update the Library")
        self.session = session
        self._describer = Describer(session)
        self._words = Words(session.game)
        self._stale = False
        self._rows: dict[QTreeWidgetItem, Item] = {}
        self._groups: dict[QTreeWidgetItem, Group] = {}
        self.list = flat_list("What is on offer", theme.now.px(130))
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(True)
        self.list.currentItemChanged.connect(self._describe)
        self.preview = EntryPreview()
        self.left_alone = label(role="dim", wrap=True)
        halves = row(self.list, self.preview)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        session.changed.connect(self._heard)
        self.present(label(_HOW, wrap=True), halves, self.left_alone, go="Update", width=820)
        self._items.setStretchFactor(halves, 1)
        self._fill()

    def _fill(self) -> None:
        """Keeps the ticks as the GM has them. Sheets are in play, so theirs start empty."""
        self._stale = False
        ticks = {(item.group, item.key): line.checkState(0) for line, item in self._rows.items()}
        self.offer = offer_to(self.session.campaign.state)
        self._rows, self._groups = {}, {}
        self.list.clear()
        for group, title in _TITLES.items():
            items = sorted((item for item in self.offer.items if item.group == group), key=lambda item: item.name)
            if not items:
                continue
            head = QTreeWidgetItem(self.list, [f"{title} ({len(items)})"])
            head.setFlags(head.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            head.setFont(0, theme.now.font(13, "bold").font)
            head.setForeground(0, theme.now.gold)
            self._groups[head] = group
            for item in items:
                line = QTreeWidgetItem(head, [item.name, self._kind(item)])
                line.setForeground(1, theme.now.dim)
                line.setCheckState(0, ticks.get((group, item.key), _UNTICKED if group == "sheets" else _TICKED))
                self._rows[line] = item
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
            first.setExpanded(len(self._groups) == 1)
        own = self.offer.left_alone
        self.left_alone.setText(f"Yours, and so left alone: {listing(own, _MOST_NAMED)}.")
        self.left_alone.setVisible(bool(own))
        self.go.setEnabled(bool(self._rows))
        self._describe()

    def _kind(self, item: Item) -> str:
        match item.record:
            case Template() as entry:
                return self._describer.kind(entry)
            case ConditionKind(terrain=terrain):
                return "Hazards" if terrain else "Conditions"
        return "Tables"

    def _describe(self) -> None:
        line = self.list.currentItem()
        if line in self._rows:
            item = self._rows[line]
            self.preview.show_page(item.name, self._page(item))
        elif line in self._groups:
            group = self._groups[line]
            names = listing((item.name for item in self._rows.values() if item.group == group), 200)
            self.preview.show_page(_TITLES[group], EntryPage(_MEANINGS[group], [], names))
        else:
            self.preview.show_page("Up to date", EntryPage(_UP_TO_DATE, [], ""))

    def _page(self, item: Item) -> EntryPage:
        record = item.record
        if isinstance(record, Template):
            page = self._describer.page(record)
            lead = [[("Source", source_of(record))]]
            if item.copies:
                lead.append([("On the sheets of", listing((each.name for each in item.copies), _MOST_NAMED))])
            return page._replace(paragraphs=lead + page.paragraphs)
        if isinstance(record, RollTable):
            only = "Your own rows stay. These are corrected." if item.rows else ""
            rows = (each for each in record.rows if not item.rows or each.title in item.rows)
            return EntryPage(only, [[(f"{each.low}–{each.high} {each.title}", each.text)] for each in rows], "")
        return EntryPage(self._words.condition(record.condition), [], record.condition.law)

    def _heard(self) -> None:
        self._stale = True  # comparing again after every action would slow play
        if self.isActiveWindow():
            self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._stale:
            self._fill()

    def _ticked(self) -> Iterator[Item]:
        return (item for line, item in self._rows.items() if line.checkState(0) == _TICKED)

    def submit(self) -> None:
        session = self.session
        session.host.flush()
        if self._stale:  # whatever the GM has changed meanwhile drops out
            self._fill()
        session.changed.disconnect(self._heard)
        done = session.attempt(take(self.offer, list(self._ticked()), session.game.id))
        session.changed.connect(self._heard)
        if isinstance(done, Refusal):
            self.refuse(str(done))
            return
        self.accept()
        session.say(done.reply["notes"][0])
