"""The theme, painting and controls that know no session."""
