"""Edits one row of a table that the rules roll on, with what applying it does."""

from PySide6.QtWidgets import QWidget

from gm_companion.model.abilities.records import Effect
from gm_companion.model.fields import Form, Label
from gm_companion.model.names import brief
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.ranges import range_text
from gm_companion.ui.core.game_ui import SaveRow
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import Editor, RecordForm
from gm_companion.ui.widgets.controls import column


class RowDialog(DraftDialog[Row]):
    def __init__(
        self,
        *,
        parent: QWidget,
        session: Session,
        table: RollTable,
        row: Row,
        save: SaveRow,
        effects: Editor[tuple[Effect, ...]],
    ) -> None:
        """`effects` edits what applying the row does, which is each game's own."""
        form: RecordForm[Row] = RecordForm(session)
        column(
            form.input("title", "Title", Label(optional=True)),
            form.input("text", "Text", Form()),
            form.nest("effects", effects),
            None,
            on=form,
        )
        super().__init__(parent, f"{brief(table.name)}, {range_text(row)}", form, row, save)
        self.open_with(width=600, height=600)
