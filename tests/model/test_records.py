"""Records come back from the file as they were."""


def test_reopening_keeps_every_field(mid_breath):
    mid_breath('add Tengu hidden=yes alias="A monk" law=Lies', "condition Oni Cursed secret=yes checks=-1 lasts=lifted")
    mid_breath("attack Oni hold=yes force=yes dice=4,5")
    scene, shown = mid_breath.campaign.scene, (mid_breath("show"), mid_breath("show players"))
    mid_breath.reopen()
    for name in ("campaign", "encounter", "units", "characters", "zones"):
        assert getattr(mid_breath.campaign.scene, name) == getattr(scene, name)
    assert (mid_breath("show"), mid_breath("show players")) == shown and mid_breath("accept")["total"] == 9
