from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, on_a_job

MARKUP = '<img src=x onerror="document.title=1"> **b** &amp; {{7*7}} שלום 夜 🗝️'


def test_names_and_text_in_any_script_show_as_typed(group):
    gm = group.makes_table(MARKUP, color_scheme="light")
    player = group.seats("<b>Ana</b>", "ماريا <i>" + "W" * 100, phone=True)
    player.name = "player"
    gm.clicks_on("Start the job")
    calls_flashback(player, MARKUP, "<script>")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(gm.card().locator(".headline")).to_have_text(MARKUP)
    group.all_read(f"<script>: “{MARKUP}”")
    expect(gm.crew).to_contain_text("<b>Ana</b>")
    expect(gm.page.locator("#app img, #app i, #app script")).to_have_count(0)
    group.look("awkward")


def test_other_peoples_moves_leave_text_caret_and_focus_alone(group):
    gm, ana = on_a_job(group)
    ana.opens_sheet("Marlow")
    ana.field("Background").press_sequentially("Born  a barge")
    for _ in range(len(" a barge")):
        ana.page.keyboard.press("ArrowLeft")
    group.seats("Ben", "Isaura")
    gm.clicks_on("Fortune roll")
    gm.submits("2 dice")
    gm.opens_sheet("Marlow")
    gm.types("Look", "Tall")
    expect(ana.field("Look")).to_have_value("Tall")
    ana.page.keyboard.type("on")
    expect(gm.field("Background")).to_have_value("Born on a barge")
    group.look("sheet")


def test_a_text_past_the_limit_is_refused_and_kept_whole(group):
    _, ana = on_a_job(group)
    ana.opens_sheet("Marlow")
    for length in (20_001, 300_000):
        ana.types("Background", "a" * length)
        ana.field("Background").blur()
        ana.sees("20,000 characters")
        ana.page.reload()
        ana.opens_sheet("Marlow")
        assert len(ana.field("Background").input_value()) == length


def test_a_half_written_flashback_outlives_a_reload(group):
    _, ana = on_a_job(group)
    ana.clicks_on("Flash back")
    ana.types("What did you set up?", "I was just about to")
    ana.page.reload()
    ana.clicks_on("Flash back")
    expect(ana.field("What did you set up?")).to_have_value("I was just about to")
