"""Striking lines, and what spectators may look back at."""

from random import Random

import pytest
from msgspec.json import encode

from ninthbox_rules.redaction import STRUCK, redacted, struck_since
from ninthbox_rules.view import Audience, Views
from tests.rules.moments import (
    draw_clock,
    face_consequence,
    flash_back,
    hurt,
    recap_of,
    roll_for,
    start_roll,
    strike,
)
from tests.rules.scene import Scene


def on_a_flashback_card(scene, words):
    scene.player.does("flashback.call", when="Last night", setup=words)


def in_a_refusal(scene, words):
    on_a_flashback_card(scene, "A key")
    scene.gm.does("flashback.decline", reason=words)


def on_a_flashbacks_roll(scene, words):
    on_a_flashback_card(scene, words)
    scene.gm.does("flashback.rule", cost=0, roll="action")
    scene.player.does("flashback.accept")


def in_a_past_job(scene, words):
    flash_back(scene, words)
    roll_for(scene, words, 6)
    scene.gm.does("phase.set", phase="downtime")


def in_a_key_moment(scene, words):
    roll_for(scene, words, 1)


def in_a_bargain(scene, words):
    start_roll(scene)
    scene.friend.does("bargain.offer", text=words)
    scene.player.does("bargain.accept")


def in_a_consequence(scene, words):
    face_consequence(scene, words=words, reduced=words)


def in_harm_under_treatment(scene, words):
    scene.player.does("harm.mark", level=1, text=words)
    [harm] = scene.player.character["harm"]
    scene.friend.does("harm.treat", patient=scene.player.character_id, harm=harm)


def in_fatal_harm(scene, words):
    hurt(scene.player, 3)
    scene.player.does("harm.mark", level=3, text=words)


def in_trouble(scene, words):
    scene.gm.does("phase.set", phase="downtime")
    scene.player.does("relax", activity=words, faces=[1])


def on_a_clock_that_is_gone(scene, words):
    scene.gm.does("clock.tick", clock=draw_clock(scene, name=words), ticks=6)
    scene.gm.does("clock.remove")


def in_chat(scene, words):
    scene.player.does("chat.say", text=words)


def all_that_can_be_read(scene, *earlier_tables):
    now = [(person.view, person.history()) for person in scene.people]
    words = struck_since(scene.table, 0)
    earlier = [Views(redacted(table, words), offers=False) for table in earlier_tables]
    past = [views.shared(audience) for views in earlier for audience in Audience]
    return encode([now, past, recap_of(scene)]).decode()


@pytest.mark.parametrize("words", ["Spiders", "Spiders, “big” ones,\nand a 5” web"])
@pytest.mark.parametrize(
    "say",
    [
        on_a_flashback_card,
        in_a_refusal,
        on_a_flashbacks_roll,
        flash_back,
        in_a_past_job,
        in_a_key_moment,
        in_a_bargain,
        in_a_consequence,
        in_harm_under_treatment,
        in_fatal_harm,
        in_trouble,
        on_a_clock_that_is_gone,
        in_chat,
    ],
)
def test_struck_words_vanish_from_the_table_the_story_the_recap_and_the_past(say, words):
    scene = Scene()
    say(scene, words)
    earlier = scene.table
    assert "Spiders" in all_that_can_be_read(scene)
    strike(scene, "Spiders")
    assert "Spiders" not in all_that_can_be_read(scene, earlier)
    assert scene.gm.history(words="spiders") == []


@pytest.mark.parametrize("phase", ["job", "downtime"])
def test_striking_hides_a_plans_detail_and_what_an_activity_is_about(phase):
    scene = Scene(game="forged", luck=Random(0))
    scene.gm.does("phase.set", phase=phase)
    if phase == "job":
        scene.gm.does("job.engage", plan="stealth", detail="Spiders")
    else:
        while scene.gm.view["downtime"]["step"] != "activities":
            scene.gm.does("downtime.skip")
        scene.player.does("activity.start", activity="acquire", about="Spiders")
        scene.player.does("activity.roll")
    earlier = scene.table
    strike(scene, "Spiders")
    if phase == "downtime":
        scene.player.does("activity.finish")
    assert "Spiders" not in all_that_can_be_read(scene, earlier)


def test_struck_gear_loses_its_name_among_the_things_carried_and_keeps_its_load():
    scene = Scene(game="forged")
    scene.player.does("load.choose", level="light")
    for name in ("Spiders", "Leeches"):
        scene.player.does("gear.add", name=name, load=1)
        scene.player.does("load.carry", item=name)
    earlier = scene.table
    for name in ("Spiders", "Leeches"):
        strike(scene, name)
        assert name not in all_that_can_be_read(scene, earlier)
    assert scene.spectator.character["kit"]["carried"] == {STRUCK: 2}


def test_a_struck_flashback_loses_its_time_too():
    scene = Scene()
    flash_back(scene, "Spiders")
    strike(scene, "Spiders")
    assert "Last night" not in all_that_can_be_read(scene)


def test_what_a_struck_line_did_stands():
    scene = Scene()
    scene.player.does("action.start", action="skulk", goal="Spiders")
    scene.player.does("action.push")
    scene.player.does("action.roll", faces=[6])
    strike(scene, "Spiders")
    [line] = scene.spectator.history(only="stress")
    assert (line["text"], line["tone"], line["roll"]["faces"]) == (STRUCK, "struck", [6])
    assert scene.player.character["stress"] == 2


def test_undo_neither_quotes_struck_words_nor_brings_them_back():
    scene = Scene()
    on_a_flashback_card(scene, "Spiders")
    assert "Spiders" in scene.gm.offer("undo")["label"]
    scene.player.does("flashback.withdraw")
    strike(scene, "Spiders")
    draw_clock(scene)
    scene.gm.does("undo")
    assert "Spiders" not in str(scene.gm.offer("undo"))
    scene.gm.cannot("undo")


def test_striking_chat_leaves_undo_and_the_table_alone():
    scene = Scene()
    flash_back(scene, "A key")
    before = scene.gm.view
    in_chat(scene, "You said “A key”, fool")
    strike(scene, "fool")
    assert (scene.gm.view, scene.story) == (before, "")


def test_the_same_words_can_be_used_again_afterwards():
    scene = Scene()
    on_a_flashback_card(scene, "A key")
    strike(scene, "A key")
    on_a_flashback_card(scene, "A key")
    assert scene.card["setup"] == "A key"
    assert len(scene.spectator.history(words="key")) == 1


def test_a_clock_keeps_its_name_until_it_is_renamed_and_the_line_struck_again():
    scene = Scene()
    draw_clock(scene, name="Spiders")
    [line] = scene.gm.lines
    scene.gm.does("clock.tick")
    scene.gm.does("line.strike", line=line["id"], at=line["at"])
    assert len(scene.spectator.history(words="Spiders")) == 1
    scene.gm.does("clock.edit", name="Rats")
    scene.gm.does("line.strike", line=line["id"], at=line["at"])
    assert "Spiders" not in all_that_can_be_read(scene)


def test_striking_a_line_again_brings_nothing_back():
    scene = Scene()
    flash_back(scene, "Spiders")
    line = strike(scene, "Spiders")
    draw_clock(scene, name="Spiders")
    scene.gm.does("line.strike", line=line["id"], at=line["at"])
    assert not any("flashback" in each["text"] for each in scene.gm.history(words="Spiders"))


def test_striking_a_number_leaves_the_numbers_of_the_game_alone():
    scene = Scene()
    face_consequence(scene, words="1", clock=draw_clock(scene), ticks=2)
    strike(scene, "“1”")
    consequence = scene.card["consequence"]
    assert (consequence["words"], consequence["ticks"]["reduced"]) == (STRUCK, 1)


def test_striking_a_secret_line_sends_players_nothing():
    scene = Scene()
    flash_back(scene, "A key")
    scene.gm.does("roll.fortune", dice=1, about="A key", secret=True, faces=[3])
    outsiders = (scene.player, scene.spectator)
    before = [([*person.received], person.history()) for person in outsiders]
    strike(scene, "fortune")
    assert scene.gm.history(words="fortune") == []
    assert [(person.received, person.history()) for person in outsiders] == before


def test_only_the_gm_strikes_and_only_what_the_gm_can_read():
    scene = Scene()
    scene.player.does("chat.say", text="Psst", to=scene.friend.seat)
    [whisper] = scene.player.lines
    named = {"line": whisper["id"], "at": whisper["at"]}
    scene.player.cannot("line.strike", "forbidden", **named)
    unknown = scene.gm.cannot("line.strike", "stale", line="unknown", at=whisper["at"])
    assert scene.gm.cannot("line.strike", "stale", **named) == unknown


def test_a_line_can_be_struck_while_the_table_is_paused():
    scene = Scene()
    on_a_flashback_card(scene, "Spiders")
    scene.friend.does("safety.pause")
    strike(scene, "Spiders")
    assert scene.card["setup"] == STRUCK


def test_spectators_read_earlier_sessions_only_while_the_gm_allows_it():
    scene = Scene()
    scene.gm.does("session.end")
    scene.gm.does("session.begin")
    assert [line["text"] for line in scene.spectator.history()] == ["Session 2 begins."]
    scene.player.cannot("archive.open", "forbidden", public=True)
    scene.gm.does("archive.open", public=True)
    assert scene.spectator.history() == scene.player.history()
    scene.gm.does("archive.open", public=False)
    assert scene.spectator.history(words="Marlow") == [] != scene.player.history(words="Marlow")
