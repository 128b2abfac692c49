"""The campaign's own settings: its house rules and its name."""

from gm_companion.model.command import Command
from gm_companion.model.names import read_name
from gm_companion.model.refusal import Refusal
from gm_companion.model.scene import Scene


class SetRules(Command, frozen=True):
    values: dict[str, int]

    def run(self, scene: Scene) -> None:
        if not self.values:
            raise Refusal(f"Name a house rule: {', '.join(rule.id for rule in scene.game.house_rules)}.")
        rules = {rule.id: rule for rule in scene.game.house_rules}
        for id, value in self.values.items():
            rule = rules[id]
            if not rule.least <= value <= rule.most:
                raise Refusal(f"{id} must be from {rule.least} to {rule.most}, not {value}.", field=id)
            if rule.is_switch:
                scene.say("rule-on" if value else "rule-off", what=id)
            else:
                scene.say("rule", what=id, amount=value)
        scene.edit(scene.campaign, rules=scene.campaign.rules | self.values)
        scene.step.set_title("change a house rule")


class RenameCampaign(Command, frozen=True):
    name: str

    def run(self, scene: Scene) -> None:
        scene.edit(scene.campaign, name=read_name(self.name))
        scene.step.set_title("rename the campaign")
