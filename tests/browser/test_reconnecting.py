from playwright.sync_api import expect

from tests.browser.moments import calls_flashback, on_a_job


def test_a_move_made_while_the_server_is_dead_is_sent_once_it_is_back(group_on_each_store):
    group = group_on_each_store
    gm, ana = on_a_job(group, phone=True)
    calls_flashback(ana, "I packed a ladder.")
    gm.clicks_on("2 stress", "Name the price")
    expect(ana.button("Mark 2 stress")).to_be_enabled()

    group.server.kill()
    ana.sees("Reconnecting")
    ana.clicks_on("Mark 2 stress")
    ana.button("Mark 2 stress").click(force=True)
    ana.sees("Your move is kept")
    group.look("offline")
    group.server.start()

    gm.sees_stress("Marlow", 2)
    expect(ana.page.locator(".connection")).to_be_empty()
    expect(ana.story.get_by_text("flashes back")).to_have_count(1)


def test_a_move_whose_answer_was_lost_happens_once_even_across_a_reload(group):
    gm, ana = on_a_job(group)
    lose_answers = True

    def relay(socket):
        # "43" starts a Socket.IO acknowledgement.
        server = socket.connect_to_server()
        server.on_message(
            lambda text: (lose_answers and text.startswith("43")) or socket.send(text)
        )

    ana.page.route_web_socket("**/socket.io/**", relay)
    ana.page.reload()
    ana.clicks_on("Fortune roll", "2 dice")
    group.all_read("with 2 dice")
    lose_answers = False
    ana.page.reload()
    ana.clicks_on("Fortune roll")
    ana.submits("3 dice")
    group.all_read("with 3 dice")
    expect(gm.story.get_by_text("with 2 dice")).to_have_count(1)


def test_the_table_works_where_websockets_are_blocked(group):
    gm, ana = on_a_job(group)
    # The server refuses a WebSocket at this path, as some proxies do at every path.
    ana.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor() { super('/blocked') } }"
    )
    ana.page.reload()
    calls_flashback(ana, "I packed a ladder.")
    expect(gm.card("I packed a ladder.")).to_be_visible()
