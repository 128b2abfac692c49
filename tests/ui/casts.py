"""Units that several window tests begin with, as typed lines."""

DUEL = (
    "add Aoi side=ally courage=3 finesse=1",
    "add Gaki rank=minion members=3 defense=11",
    "add Oni rank=elite wounds=4 defense=14 courage=3",
    "add Yari side=ally rank=minion members=5",
)
