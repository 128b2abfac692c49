"""The Encounters panel."""
