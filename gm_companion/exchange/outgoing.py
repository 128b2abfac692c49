"""What an export holds, for each extension and each value of `what=`."""

from collections.abc import Callable

import msgspec

from gm_companion.campaign import OpenCampaign
from gm_companion.exchange.bundle.exporting import encounter_json, library_json
from gm_companion.exchange.ccfolia.exporting import characters_json
from gm_companion.exchange.recap import posts
from gm_companion.exchange.roster.exporting import players_rows, roster_rows
from gm_companion.exchange.spreadsheets import cells
from gm_companion.model.names import match
from gm_companion.model.records import Night
from gm_companion.model.refusal import Refusal
from gm_companion.model.secrecy.handouts import need_players_side

Pdf = Callable[[OpenCampaign, str], bytes]
"""Draws one of the kinds of PDF. The caller gives it, since drawing needs Qt."""

KINDS = {
    ".csv": ("roster",),
    ".tsv": ("roster",),
    ".json": ("encounter", "library", "ccfolia"),
    ".md": ("recap", "all"),
    ".pdf": ("sheets", "gm-sheets", "cards"),
}
"""What `what=` may be for each extension. The first is the default."""


def _recap(campaign: OpenCampaign, what: str, *, players: bool) -> bytes:
    """`what` may also be a night's name."""
    night = campaign.state.campaign.night or None
    if what:
        options: dict[str, int | None] = {"recap": night, "all": None}
        options |= {each.name: id for id, each in campaign.state.of(Night).items()}
        night = match(what, options, "value for what", "what")
    return posts.recap(campaign, night, players=players).encode()


def _for_players(campaign: OpenCampaign, kind: str, pdf: Pdf) -> bytes:
    if kind == "encounter":
        return msgspec.json.format(msgspec.json.encode(campaign.players_view())) + b"\n"
    if kind == "sheets":
        need_players_side(campaign.scene)
        return pdf(campaign, kind)
    raise Refusal(f"what={kind} holds what only the GM may see. For the players, export .md, .csv or .json.")


def _for_gm(campaign: OpenCampaign, kind: str, pdf: Pdf) -> bytes:
    match kind:
        case "encounter":
            return encounter_json(campaign.scene, campaign.file.picture)
        case "library":
            return library_json(campaign.scene, campaign.file.picture)
        case "ccfolia":
            return characters_json(campaign.scene)
    return pdf(campaign, kind)


def contents(campaign: OpenCampaign, suffix: str, what: str, *, players: bool, pdf: Pdf) -> bytes:
    if suffix == ".md":
        return _recap(campaign, what, players=players)
    kind = match(what or KINDS[suffix][0], {kind: kind for kind in KINDS[suffix]}, "value for what", "what")
    if kind == "roster":
        rows = players_rows(campaign.players_view()) if players else roster_rows(campaign.scene)
        return cells.write(rows, "\t" if suffix == ".tsv" else ",")
    return _for_players(campaign, kind, pdf) if players else _for_gm(campaign, kind, pdf)
