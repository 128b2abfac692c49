"""The replies to `finish`, `aftermath` and `raise-dan`, for a person at a terminal."""

from collections.abc import Sequence

from gm_companion.console.replies import describe
from gm_companion.model.command import Reply

_TABLES = ("party", "fallen", "owed", "rewards")


def describe_aftermath(aftermath: Reply, level_word: str) -> str:
    if "result" not in aftermath:
        return describe(aftermath) or "No fight has been finished here, and there are no rewards. Type `add-reward`."
    heading = f"{aftermath['result']}, in round {aftermath['rounds']}. {aftermath['pace']}".strip()
    tables = {key: aftermath[key] for key in _TABLES}
    tables["owed"] = [{"who": debt["who"], "what": debt["what"]} for debt in aftermath["owed"]]
    next_lines = ["`award`"] if any(reward["left"] for reward in aftermath["rewards"]) else []
    if aftermath["party"]:
        next_lines.append("`rest`")
    if aftermath["advancement"]:
        next_lines.append(f"`raise-{level_word.lower()}`")
    advice = f"Next: {', '.join(next_lines)}." if next_lines else ""
    return "\n".join(filter(None, (heading, aftermath["objective"], describe(tables), advice)))


def describe_raised(raised: Sequence[Reply]) -> list[str]:
    """What each gains is in the log's own lines."""
    return [f"{each['name']} has to choose: {', '.join(each['to_choose'])}." for each in raised if each["to_choose"]]
