"""Behind a real nginx: as the docs set it up, and as people do."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import Group
from tests.browser.prepared import Job
from tests.hosting.nginx import EXAMPLE, Nginx
from tests.hosting.server import Server

BARE = "location / { proxy_pass http://ninthbox; }"
NO_PORT = """location / {
    proxy_pass http://ninthbox;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
    proxy_set_header Host $host;
}"""
# What another site's page can try. Each gives true if it got in.
FROM_ANOTHER_SITE = """(url) => {
    const live = `${url}/socket.io/?EIO=4&transport=`;
    const tries = [{}, { "Ninthbox-Page": "1" }].flatMap((headers) => [
        fetch(`${live}polling`, { headers }),
        fetch(`${url}/api/tables`, { method: "POST", headers, body: '{"name": "Crows"}' }),
    ]);
    const socket = new WebSocket(`${live}websocket`.replace("http", "ws"));
    tries.push(new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror })));
    return Promise.all(tries.map((each) => each.then(() => true, () => false)));
}"""


def imports(person, size):
    file = {"name": "a.ninthbox", "mimeType": "text/plain", "buffer": b"x" * size}
    person.page.get_by_label("Import an exported campaign").set_input_files(file)


@pytest.mark.parametrize("site", [EXAMPLE, BARE, NO_PORT], ids=["example", "bare", "no port"])
def test_a_table_is_made_and_played_and_the_log_names_a_changed_host(browser, tmp_path, site):
    with (
        Server(tmp_path) as server,
        Nginx(tmp_path, server, site) as nginx,
        Group(browser, nginx) as group,
    ):
        gm = group.makes_table()
        assert group.invite.startswith(nginx.url)
        ana = group.seats("Ana", "Marlow")
        ana.enters("Say something", "Through the proxy.")
        expect(gm.story).to_contain_text("Through the proxy.")
        # A group hears only what goes by WebSocket.
        assert ("chat.say" in group.accepted) == (site == EXAMPLE)
        assert server.log.count("A proxy is changing the Host header") == (site != EXAMPLE)


@pytest.mark.parametrize("site", [EXAMPLE, BARE, NO_PORT], ids=["example", "bare", "no port"])
def test_another_sites_page_gets_no_socket_and_makes_no_table(browser, any_server, tmp_path, site):
    elsewhere = "location / { default_type text/html; return 200 'Another site'; }"
    (tmp_path / "other").mkdir()
    with (
        Nginx(tmp_path, any_server, site) as nginx,
        Nginx(tmp_path / "other", any_server, elsewhere) as other,
        browser.new_page() as page,
    ):
        page.goto(other.url)
        assert page.evaluate(FROM_ANOTHER_SITE, nginx.url) == [False] * 5
        # A page cannot read the answer to a plain POST, but the table might have been made.
        plain = page.request.post(
            f"{nginx.url}/api/tables", data={"name": "Crows"}, headers={"Origin": other.url}
        )
        assert plain.status == 403


@pytest.mark.parametrize(
    ("site", "answer"),
    [(EXAMPLE, "Ninth Box"), (BARE, "too large for the proxy")],
    ids=["example", "bare"],
)
def test_a_large_file_gets_through_or_the_proxy_is_named(group, tmp_path, site, answer):
    with Nginx(tmp_path, group.server, site) as nginx:
        host = group.arrives("host", nginx.url)
        imports(host, 2_000_000)
        expect(host.page.get_by_role("alert").filter(has_text=answer)).to_be_visible()


def test_a_move_that_is_too_large_for_the_proxy_holds_up_no_other(group, tmp_path):
    site = f"client_max_body_size 1k; {BARE}"
    with Job(group) as job, Nginx(tmp_path, group.server, site) as nginx:
        ana = job.opens("Ana", nginx)
        ana.enters("Say something", "語" * 400)
        ana.sees("too large for the proxy")
        expect(ana.field("Say something")).to_have_value("語" * 400)
        ana.enters("Say something", "In short, no.")
        job.gm.hears("In short, no.")


def test_a_proxy_that_passes_no_socket_on_is_named(group, tmp_path):
    site = f"location /socket.io/ {{ return 404; }} {BARE}"
    with Job(group) as job, Nginx(tmp_path, group.server, site) as nginx:
        ana = group.arrives("Ana", job.link("Ana", nginx), phone=True)
        ana.sees("The live connection was refused with error 404")
        ana.shows("refused-by-a-proxy")
