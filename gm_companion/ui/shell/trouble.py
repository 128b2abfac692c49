"""Trouble with the disk or the file: what the GM is told, and the way to carry on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gm_companion.storage.errors import Trouble, Unsaved
from gm_companion.ui.core.session import Notice, Session


def tell_trouble(session: Session, trouble: Trouble, path: Path | None = None) -> None:
    """`path` is the campaign at fault, where that is not the open one."""
    from gm_companion.ui.dialogs.campaigns import choose_and_open, save_copy
    from gm_companion.ui.dialogs.restore import RestoreDialog

    offers: list[tuple[str, Callable[[], object]]] = []
    if isinstance(trouble, Unsaved) and path is None:
        offers.append(("Carry on in a copy…", partial(save_copy, session, switch=True)))
    if trouble.backup:
        offers.append(("Restore a backup…", partial(RestoreDialog, session, path, trouble.backup)))
    words = str(trouble)
    if path:
        offers.append(("Open another…", partial(choose_and_open, session)))
        words += f"\nMeanwhile, {session.campaign.file.path.name} is open."
    session.noticed.emit(Notice(words, refusal=True, offers=tuple(offers)))


def tell_news(session: Session) -> None:
    """If there is any: a journal that was set aside, say, or play that another version of the file has replaced."""
    news = session.campaign.take_news()
    if not news:
        return
    offers = tuple(("Open what was lost", partial(session.host.open, each.kept)) for each in news if each.kept)
    session.noticed.emit(Notice("\n".join(each.text for each in news), refusal=True, offers=offers))
