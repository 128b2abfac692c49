"""The notice that tells an older campaign of this release's library. It loads nothing until it is answered."""

from functools import partial

from gm_companion import content
from gm_companion.ui.core.session import Notice, Session
from gm_companion.ui.panels.library import offer_stock

_TEXT = "This version has new and corrected library entries. Nothing that you have changed would be touched."


def stock_notice(session: Session) -> Notice | None:
    """An answer is kept in the settings, since saving it in the campaign would cost the GM whatever could be redone."""
    campaign = session.campaign
    setting = f"stock-answered/{campaign.file.identity}"
    edition = content.STOCK_EDITIONS[session.game.id]
    if not content.has_newer_stock(campaign.state) or session.settings.number(setting, 0) >= edition:
        return None

    def answer(*, review: bool) -> None:
        session.settings.set(setting, edition)
        if review:
            offer_stock(session)
        else:
            session.say("They stay on offer in the Library.")

    return Notice(
        _TEXT, offers=(("Review…", partial(answer, review=True)), ("No thanks", partial(answer, review=False)))
    )
