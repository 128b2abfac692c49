"""The log and the journal, written out to be posted."""
