"""A small fight to try events on."""


class Table:
    """Aoi against a Boss that takes 6 harm to fell, with the same words for both games."""

    def __init__(self, play):
        self.play = play
        self.is_konsei = play.campaign.game.id == "konsei"
        self.health = "wounds" if self.is_konsei else "hp"
        self.home, self.far = ("Ally Front", "Enemy Front") if self.is_konsei else ("Near side", "Far side")
        play("add Aoi party=yes", f"add Boss {self.health}=6" + (" rank=lord" if self.is_konsei else ""))

    def __call__(self, *lines):
        return self.play(*lines)

    def hurt(self, name, amount):
        if self.is_konsei:
            return self(f'wound "{name}" {amount}')
        return self(f'set "{name}" hp-left={self.left(name) - amount}')

    def left(self, name):
        return self.play.unit(name)[self.health]

    def to_round(self, number):
        for _ in range(200):
            if self("show")["round"] == number:
                return
            self("next")
        raise AssertionError(f"Round {number} never began.")

    def asked(self):
        return [each.partition(":")[0] for each in self("show")["questions"]]

    def in_order(self):
        scene = self.play.campaign.scene
        return [scene.name(scene.units[id]) for id in scene.game.order(scene)]

    def stages(self):
        return [each["stage"] for each in self("show")["events"]]
