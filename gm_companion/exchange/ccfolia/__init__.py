"""Characters as CCFOLIA's clipboard holds them: read leniently, written strictly."""

from gm_companion.exchange.ccfolia.exporting import characters_json as characters_json
