"""The notice that tells an older campaign's GM of this release's library. It loads nothing until it is taken up."""

from functools import partial

from gm_companion import content
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.library import offer_stock

_TEXT = "This version has new and corrected library entries. Nothing that you have changed would be touched."


def tell_of_stock(session: Session) -> None:
    """Once for each edition. That is kept in the settings, since a step in the campaign would overwrite its redo."""
    campaign = session.campaign
    setting = f"stock-told/{campaign.file.identity}"
    edition = content.STOCK_EDITIONS[session.game.id]
    if content.has_newer_stock(campaign.state) and session.settings.number(setting, 0) < edition:
        session.settings.set(setting, edition)
        decline = partial(session.say, "They stay on offer in the Library.")
        session.noticed.emit(Notice(_TEXT, offers=(("Review…", partial(offer_stock, session)), ("No thanks", decline))))
