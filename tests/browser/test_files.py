import json

from playwright.sync_api import expect

from tests.browser.moments import rates

ACTOR = {
    "name": "Vesper",
    "type": "character",
    "system": {
        "stress": {"value": "3"},
        "coins": 7,
        "attributes": {"prowess": {"skills": {"prowl": {"value": [2]}}}},
    },
}
DROP = """([text, table]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "actor.json"));
    table.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_foundry_actor_dropped_on_the_table_comes_in_and_goes_out_again(group):
    gm = group.makes_table(game="Classic")
    gm.page.evaluate(DROP, [json.dumps(ACTOR), gm.page.locator(".stage").element_handle()])
    gm.sees("Coin is 7 in the file, and goes only to 4 here.")
    group.look("imported")
    gm.submits("Close")
    expect(gm.button("Prowl 2")).to_have_attribute("aria-pressed", "true")
    ours = gm.downloads("Save as a file")

    ana = group.seats("Ana", "Marlow", phone=True)
    ana.goes_to("Crew")
    ana.clicks_on("Character")
    ana.drops("Or drop a character's file", json.dumps(ACTOR | {"type": "pc"}).encode())
    ana.sees("Euno's Foundry system")
    group.look("import-refused")
    ana.drops("Or drop a character's file", ours)
    ana.clicks_on("Import it anyway")
    expect(gm.member("Vesper").locator(".stress b")).to_have_text(["3", "3"])


def test_a_ruleset_file_is_checked_and_changes_sheets_only_with_consent(group):
    gm = group.makes_table(phone=True)
    ana = group.seats("Ana", "Marlow")
    rates(ana, "Marlow", "Skulk 2")
    ours = gm.downloads("Menu", "House rules", "Download the rules")
    gm.drops("Or drop a ruleset", ours.replace(b"boxes = 9", b"boxen = 9"))
    gm.sees("stress.boxen: there is no such key. Change it to “boxes”, or remove it.")
    gm.drops("Or drop a ruleset", ours.replace(b'"skulk"', b'"creep"'))
    gm.sees("Marlow: Skulk becomes Creep.")
    group.look("consent")
    expect(ana.button("Roll Skulk")).to_be_visible()
    gm.submits("Change the sheets")
    expect(ana.button("Roll Creep").locator(".filled")).to_have_count(2)


def test_the_about_view_carries_the_games_licence_notice(group):
    gm = group.makes_table(game="Classic")
    gm.clicks_on("Menu", "About")
    gm.sees("Creative Commons Attribution 3.0 Unported")


def test_several_files_come_in_together_and_wait_for_their_players(group):
    gm = group.makes_table(game="Classic")
    texts = {"vesper": json.dumps(ACTOR), "junk": "{", "wren": json.dumps(ACTOR | {"name": "Wren"})}
    gm.clicks_on("Character")
    gm.front.get_by_label("Or drop a character's file").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in texts.items()]
    )
    expect(gm.front.locator("section", has_text="junk")).to_contain_text("None of it is in.")
    group.look("imported-several")
    gm.submits("Close")

    ana = group.arrives("Ana", group.invite, phone=True)
    ana.types("Your name", "Ana")
    ana.enters("Your character's name", "wren")
    ana.clicks_on("Sit down, and ask the GM for the sheet")
    ana.sees("hand you one of these: Vesper")
    group.look("unclaimed")
    gm.clicks_on("Ana", within=gm.unfolds("Hand to another seat"))
    group.all_read("Wren is now played by Ana.")
    expect(gm.crew.locator(".member")).to_have_count(2)
