from tests.rules.scene import Scene, newest


def test_anyone_seated_writes_in_a_shared_note():
    scene = Scene()
    scene.player.does("note.add", title="Leads", text="# The docks")
    scene.friend.does("note.write", text="# The *docks*", was="# The docks")
    scene.friend.does("note.rename", title="Clues")
    note = newest(scene.gm.view["notes"])
    assert (note["title"], note["text"]) == ("Clues", "# The *docks*")


def test_a_later_writer_cannot_wipe_out_a_note_that_they_have_not_seen():
    scene = Scene()
    scene.player.does("note.add", title="Leads", text="The docks")
    scene.friend.cannot("note.write", "stale", text="The bank", was="")
    scene.friend.cannot("note.rename", "stale", title="Clues", was="Untitled")
    scene.friend.does("note.write", text="The docks", was="")


def test_only_the_gm_keeps_a_secret_note_and_can_share_it_and_take_it_back():
    scene = Scene()
    scene.player.cannot("note.add", "forbidden", title="Mine", secret=True)
    scene.gm.does("note.add", title="The traitor", secret=True)
    assert not scene.player.view["notes"]
    scene.gm.does("note.share")
    assert scene.player.view["notes"] and "The traitor" in scene.player.heard
    scene.player.cannot("note.share", "forbidden", shared=False)
    scene.gm.does("note.share", shared=False)
    assert not scene.player.view["notes"] and not scene.player.lines


def test_undo_brings_back_a_deleted_note():
    scene = Scene()
    scene.player.does("note.add", title="Leads", text="The docks")
    notes = scene.player.view["notes"]
    scene.friend.does("note.remove")
    assert (scene.player.view["notes"], scene.player.heard) == ({}, "Ben deletes a note: “Leads”")
    scene.gm.does("undo")
    assert scene.player.view["notes"] == notes
