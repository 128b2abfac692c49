"""Writing notes."""

from gm_companion.model.commands.journal import WriteNote
from gm_companion.model.records import Note


def test_a_half_typed_note_is_saved_as_it_goes_and_is_one_undo_step(play):
    id = play.campaign.run(WriteNote("The o", thread="typing")).reply["id"]
    play.campaign.run(WriteNote("The oni is", id, thread="typing"))
    play.reopen()
    assert play.campaign.scene.of(Note)[id].text == "The oni is"
    play("undo")
    assert not play.campaign.scene.of(Note)
