from playwright.sync_api import expect


def test_a_whisper_shows_itself_from_behind_the_notes_and_can_be_removed(writers):
    ben, ana = writers.connect("Ben"), writers.opens("Ana")
    ana.turns_to("Notes")
    ben.does("chat.say", text="You are bad at this", to=writers.ana.seat)
    expect(ana.side.locator("> header .badge")).to_have_text("1")
    ana.sees("Ben has whispered.")
    ana.shows("whisper-unread")
    ana.turns_to("Story")
    expect(ana.side.locator(".badge")).to_have_count(0)

    ana.clicks_on("About this line", within=ana.story.locator(".told").last)
    ana.clicks_on("Remove this whisper")
    ana.submits("Remove it")
    expect(ana.story).to_contain_text("Ana removes a whisper.")
    expect(ana.story).not_to_contain_text("bad at this")
    assert writers.history("Ana", words="bad at this") == []
