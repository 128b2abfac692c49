"""Characters as CCFOLIA's clipboard holds them: read leniently, written strictly."""
