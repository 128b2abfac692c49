"""The rules: no Qt, no files, no clock and no global random."""
