"""Who made what, and under which licence."""

from gm_companion import __version__, content
from gm_companion.ui.core.session import Session
from gm_companion.ui.widgets import theme
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.scaling import follow_theme
from gm_companion.ui.widgets.text import label


class AboutDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "About GM Companion")
        title = label(f"GM Companion {__version__}")
        follow_theme(title, lambda: title.setFont(theme.now.font(22, "serif").font))
        lines = (
            "An unofficial aid for game masters. The games' authors have not made or endorsed it.",
            *(content.game(id).credit for id in content.GAMES),
            "The app's code is under the MIT licence. It is built on Qt and PySide6, under the LGPL 3.",
            f"This campaign is {session.campaign.file.path}",
        )
        self.present(title, *(label(line, wrap=True) for line in lines), width=480)
