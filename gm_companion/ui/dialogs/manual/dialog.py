"""The manual: its contents, a search, and the page that is being read."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut

from gm_companion.model.refusal import Refusal
from gm_companion.ui.core.session import Session
from gm_companion.ui.dialogs.manual import pages
from gm_companion.ui.dialogs.manual.pages import Section
from gm_companion.ui.dialogs.manual.view import ManualView
from gm_companion.ui.forms.listed import Listed
from gm_companion.ui.forms.listing import Listing
from gm_companion.ui.forms.search_line import DialogSearch
from gm_companion.ui.widgets.controls import button, column, row
from gm_companion.ui.widgets.dialog import Dialog
from gm_companion.ui.widgets.text import label


def open_manual(session: Session) -> None:
    if not pages.pages():
        raise Refusal(f"The manual's pages are missing from {pages.folder()}. Install the app again.")
    manual = session.host.window().findChild(ManualDialog) or ManualDialog(session)
    manual.raise_()
    manual.activateWindow()


class ManualDialog(Dialog):
    usual_height = 720

    def __init__(self, session: Session) -> None:
        super().__init__(session.host.window(), "Manual")
        self.pages = pages.pages()
        self.trail: list[tuple[str, int]] = []  # the pages left behind, and how far each was scrolled
        self._is_searching = False
        self.view = ManualView()
        self.contents: Listing[Section] = Listing(session, "Contents", self._listed, "Nothing is found.")
        self.search = DialogSearch("Search the manual", "Search", self.contents)
        self.back = button("Back", self._go_back)
        self.outside = label(wrap=True)
        self._address = ""  # of a link that leads outside the manual
        self.copier = button("Copy the address", lambda: QGuiApplication.clipboard().setText(self._address))
        self._offer_address("")
        self.search.searched.connect(self._find)
        self.contents.picked.connect(self._open_chosen)
        self.contents.used.connect(self.view.setFocus)
        self.view.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        QShortcut(QKeySequence.StandardKey.Find, self, lambda: self.search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        reading = column(self.view, self.outside)
        body = row(column(self.search, self.contents), reading, spacing=12)
        body.setStretch(0, 1)
        body.setStretch(1, 3)
        self._find()
        self.present(body, width=1000, extra=(self.back, self.copier))
        self._show(next(iter(self.pages)))

    def _listed(self, section: Section) -> Listed:
        first, *others = self.pages[section.page].sections
        if section is first:
            return Listed(section.title, " · ".join(each.title for each in others))
        return Listed(section.title, first.title)

    def _find(self) -> None:
        words = self.search.query().split()
        found = pages.search(words) if words else [page.sections[0] for page in self.pages.values()]
        self.contents.show_ids(found)
        self.view.mark([word for word in words if len(word) > 1])
        if words and found:
            self._show_found(found[0])
        elif self.view.page:
            self._choose_page()
        if not words:
            self._is_searching = False

    def _show_found(self, section: Section) -> None:
        if self._is_searching:  # Back returns to where the search began, and not to what each letter found
            self._show(section.page, section.anchor)
        else:
            self._go(section.page, section.anchor)
        self._is_searching = True
        self.contents.choose(section)
        self.view.show_next_mark()

    def _open_chosen(self) -> None:
        if section := self.contents.current():
            self._go(section.page, section.anchor)
            self.contents.choose(section)
            self.view.show_next_mark()

    def _follow(self, link: QUrl) -> None:
        page = link.path() or self.view.page
        if link.isRelative() and page in self.pages:
            self._go(page, link.fragment())
        else:
            self._offer_address(link.toString())

    def _offer_address(self, address: str) -> None:
        self._address = address
        self.outside.setText(f"That link leads outside the manual, to {address}")
        self.outside.setVisible(bool(address))
        self.copier.setVisible(bool(address))

    def _go(self, page: str, anchor: str) -> None:
        self.trail.append((self.view.page, self.view.verticalScrollBar().value()))
        self._show(page, anchor)

    def _go_back(self) -> None:
        if self.trail:
            page, scrolled = self.trail.pop()
            self._show(page)
            self.view.verticalScrollBar().setValue(scrolled)

    def _show(self, page: str, anchor: str = "") -> None:
        self.view.show_page(page, anchor)
        self.back.setEnabled(bool(self.trail))
        self._offer_address("")
        self._choose_page()

    def _choose_page(self) -> None:
        chosen = self.contents.current()
        if chosen is None or chosen.page != self.view.page:
            self.contents.choose(self.pages[self.view.page].sections[0])
