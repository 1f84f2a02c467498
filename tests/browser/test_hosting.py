from playwright.sync_api import expect

from tests.browser.moments import on_a_job, pays_for_flashback
from tests.browser.person import Group
from tests.hosting.redis_server import RedisServer
from tests.hosting.server import Server


def test_a_campaign_is_exported_and_imported_on_a_server_with_a_password(group, browser, tmp_path):
    gm, ana = on_a_job(group)
    pays_for_flashback(gm, ana, "I hid a rope in the belfry.", 2)
    with gm.page.expect_download() as download:
        gm.clicks_on("Menu", "Table settings", "Export the campaign")
    assert download.value.suggested_filename == "The Salt Jackals.ninthbox"
    group.look("export")
    whole = download.value.path().read_bytes()

    other = Server(tmp_path, arguments=["--password", "sésame ouvre"])
    with other, Group(browser, other) as elsewhere:
        host = elsewhere.arrives("host", phone=True)

        def imports(content):
            file = {"name": "a.ninthbox", "mimeType": "text/plain", "buffer": content}
            host.page.get_by_label("Import an exported campaign").set_input_files(file)

        imports(whole)
        host.sees("needs the host's password")
        host.page.get_by_label("The host's password").fill("sésame ouvre")
        imports(whole[:-100])
        host.sees("That file is damaged")
        elsewhere.look("import")
        imports(whole)
        host.sees_stress("Marlow", 2)
        expect(host.story).to_contain_text("I hid a rope in the belfry.")


def test_the_page_says_when_the_store_is_down_and_play_resumes_unaided(browser, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Server(tmp_path, redis.url) as server,
        Group(browser, server) as group,
    ):
        gm, ana = on_a_job(group)
        redis.kill()
        ana.enters("Say something", "Anyone there?")
        ana.types("Say something", "Half a thought")
        ana.sees("The server cannot reach its storage just now. Your move is kept")
        group.look("store-down")
        redis.start()
        expect(gm.story.get_by_text("Anyone there?")).to_have_count(1)
        expect(ana.page.locator(".connection")).to_be_empty()
        expect(ana.field("Say something")).to_have_value("Half a thought")
