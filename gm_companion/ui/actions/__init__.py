"""The actions that need no panel, a module for each menu. Each imports its dialog when it is run."""
