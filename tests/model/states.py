"""Makes states that no command would."""

from msgspec.structs import replace

from gm_companion.model.state import Change


def edited(state, record, **fields):
    return state.after([Change(record, replace(record, **fields))])
