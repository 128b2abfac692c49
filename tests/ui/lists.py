"""Reading and clicking the window's lists of two-line rows."""

from tests.ui.driver.hands import PLAIN


def rows(listing):
    return {row.title: row for row in map(listing.listed, listing.ids)}


def spot(desk, listing, title):
    return desk.row_point(listing, [listing.listed(id).title for id in listing.ids].index(title))


def pick(desk, listing, title, modifiers=PLAIN):
    desk.click(listing.viewport(), spot(desk, listing, title), modifiers)


def more(desk, parent, name, entry):
    desk.press(parent, f"More for {name}")
    desk.click_entries(entry)


def drop_from_library(desk, title, where):
    """Qt carries no drag without a screen, so the journeys make the whole gesture."""
    shelf = desk.panel("library").list
    pick(desk, shelf, title)
    desk.drop(shelf.drag_data(), desk.board, where)


def unit_names(desk):
    return [card.name for card in desk.session.cards().values()]
