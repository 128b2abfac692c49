"""How much a campaign holds. All are well above real use; past them, input is refused."""

UNITS = 1_000
ZONES = 200
COUNTERS = 100
"""Those that the GM adds by hand to one sheet, or to the party."""
EVENTS = 100
CLOCKS = 20
"""Both in one encounter."""
CLOCK_STEPS = 24
ROUNDS = 999
NAME_LENGTH = 500
TEXT_LENGTH = 500_000
LIST_LENGTH = 1_000
NUMBER = 1_000_000_000
PICTURE_BYTES = 5_000_000
ADDED_BYTES = 20_000_000
"""The sheets and notes that one action adds, with every copy counted."""
TUNING_TARGETS = (1, 99)
"""The least and the most, in per cent, that the party's chance can be tuned to."""
