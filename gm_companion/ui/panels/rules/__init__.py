"""The Rules panel."""

from gm_companion.ui.core.action import Action
from gm_companion.ui.core.panel import Panel, PanelSpec
from gm_companion.ui.core.session import Session


def _build(session: Session) -> Panel:
    from gm_companion.ui.panels.rules.panel import RulesPanel

    return RulesPanel(session)


def look_up(session: Session, term: str) -> None:
    from gm_companion.ui.panels.rules.panel import RulesPanel

    session.open_panel_as("rules", RulesPanel).look_up(term)


def _explain(session: Session) -> None:
    from gm_companion.ui.panels.rules.clues import term_in_question

    look_up(session, term_in_question(session))


PANEL = PanelSpec(id="rules", title="Rules", spot="main", build=_build, keys="Ctrl+Shift+R", rank=3)
EXPLAIN = Action(id="explain", menu="Help", text="Look Up the Rule", run=_explain, keys="F1")
