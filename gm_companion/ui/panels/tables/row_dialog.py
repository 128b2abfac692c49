"""Edits one row of a table, with what applying it does."""

from PySide6.QtWidgets import QWidget

from gm_companion.model.fields import Form, Label
from gm_companion.model.names import brief
from gm_companion.model.records import RollTable, Row
from gm_companion.model.tables.ranges import range_text
from gm_companion.ui.core.game_ui import SaveRow
from gm_companion.ui.core.session import Session
from gm_companion.ui.forms.abilities.effects import RowEffects
from gm_companion.ui.forms.abilities.keys import find_in, find_on_keys
from gm_companion.ui.forms.abilities.reading import Reading
from gm_companion.ui.forms.draft_dialog import DraftDialog
from gm_companion.ui.forms.editors import RecordForm, scrolling_form
from gm_companion.ui.widgets.controls import column


class RowDialog(DraftDialog[Row]):
    def __init__(self, *, parent: QWidget, session: Session, table: RollTable, row: Row, save: SaveRow) -> None:
        effects = RowEffects(session)
        reading = Reading()
        effects.changed.connect(lambda: reading.say(effects.words.effects(effects.draft())))
        form: RecordForm[Row] = RecordForm(session)
        column(
            form.input("title", "Title", Label(optional=True)),
            form.input("text", "Text", Form()),
            scrolling_form(form.nest("effects", effects)),
            reading,
            on=form,
        ).setStretch(2, 1)
        find_on_keys(form, otherwise=lambda: find_in(effects, effects.adder))
        super().__init__(parent, f"{brief(table.name)}, {range_text(row)}", form, row, save)
        effects.follow()
        self.open_with(width=720, height=600)
