"""Reading and pressing the tray's choices."""


def roll(desk, dice, title):
    desk.type(dice, into=desk.panel("dice").entry.faces)
    desk.choose(title)


def looks(desk):
    return {look.title: look for look, _ in desk.panel("dice").page.choices.choices}
