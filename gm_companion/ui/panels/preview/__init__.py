"""The Players' view panel."""
