"""Laying inputs out, with room for their refusals."""

from collections.abc import Iterable

from PySide6.QtWidgets import (
    QGridLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from gm_companion.ui.forms.input import Input
from gm_companion.ui.widgets.controls import column
from gm_companion.ui.widgets.text import caption
from gm_companion.ui.widgets.wrapping import Wrapping


def input_grid(inputs: Iterable[Input], across: int = 1) -> QGridLayout:
    """Labelled inputs, `across` to a line. A refusal has the whole width of a row of its own."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(5)
    for index, input in enumerate(inputs):
        line, place = divmod(index, across)
        row = line * (1 + across)  # each line of inputs is followed by a row for each one's refusal
        name = caption(input.field.label, input)
        name.setProperty("term", input.field.label)
        grid.addWidget(name, row, 2 * place)
        grid.addWidget(input, row, 2 * place + 1)
        grid.addWidget(input.error, row + 1 + place, 1, 1, 2 * across - 1)
        grid.setColumnStretch(2 * place + 1, 1)
    return grid


def band(*widgets: QWidget, spacing: int = 6) -> QVBoxLayout:
    """A row of inputs, which wraps where it must."""
    return with_errors_beneath(Wrapping(*widgets, spacing=spacing), widgets)


def with_errors_beneath(line: QLayout, cells: Iterable[QWidget]) -> QVBoxLayout:
    """For a row of inputs too narrow to hold a refusal. A cell is an input, or has inputs in it."""
    inputs: list[Input] = []
    for cell in cells:
        inputs += [cell] if isinstance(cell, Input) else cell.findChildren(Input)
    return column(line, *(input.error for input in inputs), spacing=2)
