"""What was typed and not yet sent is neither lost nor sent by surprise."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.writers import Line

FERRY = Path(__file__).parents[2] / "docs/night-ferry.toml"
# Safari's order, when Enter picks a candidate: the composition ends, and then the key comes down.
SAFARI_CONFIRMS = """(box) => {
    box.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true, data: "鍵" }));
    const key = { key: "Enter", keyCode: 229, isComposing: false, bubbles: true, cancelable: true };
    box.dispatchEvent(new KeyboardEvent("keydown", key));
}"""


def test_the_enter_that_ends_a_composition_sends_nothing(writers):
    writers.gm.does("phase.set", phase="job")
    ana = writers.opens("Ana")
    ana.clicks_on("Flash back")
    ana.types("What did you set up?", "鍵")
    ana.field("What did you set up?").evaluate(SAFARI_CONFIRMS)
    ana.enters("What did you set up?", "鍵を盗んだ")
    writers.gm.until(lambda: writers.gm.view["cards"])
    assert writers.gm.card["setup"] == "鍵を盗んだ"


def test_the_guide_outlives_a_reload_and_takes_gear_that_was_only_typed(writers):
    ana = writers.opens("Ana", phone=True)
    ana.clicks_on("Fill in")
    ana.clicks_on("Next")
    ana.sees("Step 2 of 3")
    ana.page.reload()
    ana.sees("Step 2 of 3")
    ana.clicks_on("Next")
    ana.types("New gear", "A crowbar")
    ana.clicks_on("Ready to play")
    gear = writers.gm.until(lambda: writers.gm.character("Marlow")["gear"])
    assert [item["name"] for item in gear.values()] == ["A crowbar"]


def test_house_rules_that_were_closed_are_not_adopted_with_the_next_change(writers):
    gm, stress = writers.opens("gm"), writers.gm.view["rules"]["stress"]

    def raises(number):
        gm.clicks_on("Menu", "House rules")
        gm.unfolds("Numbers")
        gm.clicks_on(f"{number}: one more")

    raises("A push")
    gm.submits("Close")
    raises("An assist")
    gm.submits("Adopt these rules")
    writers.gm.hears("rules are changed")
    assert writers.gm.view["rules"]["stress"] == stress | {"assist": stress["assist"] + 1}


def test_house_rules_that_were_closed_come_back_on_top_of_another_gms_change(writers):
    gm, rules = writers.opens("gm"), writers.gm.view["rules"]
    gm.clicks_on("Menu", "House rules")
    gm.unfolds("Names")
    gm.types("Its money is called", "silver")
    gm.submits("Close")
    writers.gm.does("rules.set", rules=rules | {"name": "Slow job"})
    gm.clicks_on("Menu", "House rules")
    gm.unfolds("Names")
    expect(gm.field("Its money is called")).to_have_value("funds")
    gm.shows("edits-not-adopted")
    gm.clicks_on("Bring my edits back")
    gm.submits("Adopt these rules")
    writers.gm.until(lambda: writers.gm.view["rules"]["crew"]["funds_name"] == "silver")
    assert writers.gm.view["rules"]["name"] == "Slow job"


def test_the_action_that_treats_harm_can_be_renamed_on_screen(writers):
    writers.gm.does("rules.set", toml=FERRY.read_text(encoding="utf-8"), confirm=True)
    gm = writers.opens("gm", phone=True)
    gm.clicks_on("Menu", "House rules")
    gm.unfolds("Actions")
    gm.types("Actions of hands", "steer, haul, ")
    gm.field("Actions of hands").press_sequentially("patch")
    expect(gm.button("Patch")).to_have_attribute("aria-pressed", "true")
    gm.shows("treated-with")
    gm.submits("Adopt these rules")
    writers.gm.until(lambda: writers.gm.view["rules"]["harm"]["treated_with"] == "patch")


def test_a_flashback_that_waited_through_a_reload_is_no_longer_a_draft(writers):
    writers.gm.does("phase.set", phase="job")
    ana = writers.opens("Ana")
    line = Line(ana)
    line.loses_commands = True
    ana.clicks_on("Flash back")
    ana.enters("What did you set up?", "I packed a ladder.")
    expect(ana.front.locator(".connection")).to_contain_text("I packed a ladder.")
    line.loses_commands = False
    line.reload()
    expect(ana.card("I packed a ladder.")).to_be_visible()
    ana.clicks_on("Flash back")
    expect(ana.field("What did you set up?")).to_have_value("")
