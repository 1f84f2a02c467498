import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from ninthbox.transport.socket_server import SocketServer
from ninthbox.transport.throttle import Throttle
from ninthbox_rules.commands import COMMANDS
from tests.hosting.client import Client, Refused

TEXTS = [
    "Ωμέγα Ёж 忍者 닌자 निंजा",
    "\u202bلصّ גנב\u202c",
    "👩🏽‍🚀🎲 e\u0301 é",
    "<img src=x onerror=alert(1)> &amp; {{ 7 * 7 }} %s {cost}",
    '"quoted" \\ ~0/~1 \u2028 \x1e \0 \'); --',
]
# A name loses its control codes.
AS_A_NAME = {TEXTS[1]: TEXTS[1][1:-1], TEXTS[4]: '"quoted" \\ ~0/~1     \'); --'}


def test_each_key_gets_its_own_snapshot_first(table):
    seat = table.seat("Ana")
    gm, ana, spectator = (table.connect(who) for who in ("gm", "Ana", "watch"))
    assert gm.view["you"]["role"] == "gm"
    assert ana.view["you"] == {"role": "player", "seat": seat}
    assert spectator.view["you"] == {"role": "spectator", "seat": None}
    assert spectator.view["offers"] == {}
    for client in (gm, ana, spectator):
        assert client.received[0][0] == "snapshot"
        assert client.view.keys() >= {"phase", "characters", "cards", "clocks", "you", "offers"}
        assert client.lines[-1]["text"] == "Ana takes a seat."


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_updates_bring_every_audience_to_a_fresh_snapshot(table, transport):
    clients = {who: table.connect(who, transport=transport) for who in ("Ana", "Bo", "gm", "watch")}
    gm, ana = clients["gm"], clients["Ana"]
    gm.does("phase.set", phase="job")
    ana.does("character.create", name="Marlow")
    ana.does("flashback.call", character=ana.character("Marlow")["id"], when="Then", setup="A key")
    gm.does("flashback.rule", card=ana.card["id"], cost=1, roll="none")
    for who, client in clients.items():
        client.hears("The GM prices")
        fresh = table.connect(who)
        assert (client.view, client.lines) == (fresh.view, fresh.lines)


def test_a_table_hears_nothing_of_another(table, table_on):
    here, there = table.connect("gm"), table_on(table.server).connect("gm")
    there.does("character.create", name="Stranger")
    table_on(table.server).seat("Stranger at an empty table")
    here.does("phase.set", phase="job")
    assert "Stranger" not in json.dumps(here.received)


def test_the_server_rolls_and_everyone_sees_the_same_faces(table):
    gm, spectator = table.connect("gm"), table.connect("watch")
    table.server.load_dice([2, 5])
    gm.does("roll.fortune", dice=2)
    roll = spectator.hears("fortune roll")["roll"]
    assert (roll["faces"], roll["result"], roll["outcome"]) == ([2, 5], 5, "mixed")
    assert roll == gm.lines[-1]["roll"]


def test_real_dice_show_every_face_and_no_other(table):
    gm = table.connect("gm")
    for _ in range(10):
        gm.does("roll.fortune", dice=20)
    assert {face for line in gm.lines[1:] for face in line["roll"]["faces"]} == {1, 2, 3, 4, 5, 6}


def test_presence_follows_seats_and_counts_spectators(table):
    gm, ana, other_tab = table.connect("gm"), table.connect("Ana"), table.connect("Ana")
    spectator = table.connect("watch")
    both = sorted(client.view["you"]["seat"] for client in (gm, ana))
    gm.until(lambda: gm.presence == {"seats": both, "watching": 1})
    other_tab.close()
    spectator.close()
    gm.until(lambda: gm.presence == {"seats": both, "watching": 0})
    ana.close()
    gm.until(lambda: gm.presence == {"seats": [gm.view["you"]["seat"]], "watching": 0})


@pytest.mark.parametrize(
    ("auth", "code"),
    [
        (lambda table: {"table": table.id, "key": "wrong"}, "forbidden"),
        (lambda table: {"table": table.id, "key": table.keys["invite"]}, "forbidden"),
        (lambda table: {"table": "unknown", "key": table.keys["gm"]}, "forbidden"),
        (lambda table: {"table": table.id}, "invalid"),
        (lambda table: {"table": table.id, "key": [table.keys["gm"]]}, "invalid"),
        (lambda table: {"table": "\ud83c", "key": table.keys["gm"]}, "invalid"),
        (lambda table: table.keys["gm"], "invalid"),
        (lambda table: None, "invalid"),
    ],
    ids=["wrong", "invite", "no such table", "no key", "list", "surrogate", "text", "nothing"],
)
def test_a_connection_without_a_good_key_is_told_why(table, auth, code):
    with pytest.raises(Refused) as refused:
        Client(table.server.url, auth(table))
    assert refused.value.code == code
    assert refused.value.message.endswith(".")


@pytest.mark.parametrize("overlay", [False, True])
def test_the_watch_key_can_send_no_command(table, overlay):
    spectator = table.connect("watch", overlay=overlay)
    plausible = [("phase.set", {"phase": "job"}), ("character.create", {"name": "Eve"})]
    for name, args in [*plausible, *((name, {}) for name in COMMANDS)]:
        assert spectator.send(name, **args)["code"] == "forbidden"
    fresh = table.connect("watch")
    assert (fresh.view["phase"], fresh.view["characters"], len(fresh.lines)) == ("free", {}, 1)


def test_the_seat_comes_from_the_key_and_not_the_payload(table):
    gm, ana = table.connect("gm"), table.connect("Ana")
    command = {"id": "1", "name": "phase.set", "args": {"phase": "job"}, **gm.view["you"]}
    assert ana.socket.call("command", command)["code"] == "forbidden"


def test_a_refusal_is_final_for_its_command_and_for_no_other_with_that_id(table, node):
    gm = table.connect("gm")
    refusal = gm.send("job.name", id="once", name="The Ledger")
    assert refusal["code"] == "refused"
    gm.does("phase.set", phase="job")
    assert table.connect("gm", node).send("job.name", id="once", name="The Ledger") == refusal
    gm.does("job.name", id="once", name="The Vault")
    assert gm.view["job"]["name"] == "The Vault"


def test_one_id_sent_from_several_tabs_at_once_rolls_once(table):
    tabs = [table.connect("gm") for _ in range(4)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda tab: tab.does("roll.fortune", id="once", dice=3), tabs * 3))
    assert len(table.connect("gm").lines) == 2


def test_a_burst_of_commands_is_taken_in_order(table):
    gm, names = table.connect("gm"), [f"Twin {number}" for number in range(40)]
    for name in names:
        gm.socket.emit("command", {"id": name, "name": "character.create", "args": {"name": name}})
    gm.until(lambda: len(gm.lines) == 41)
    assert [line["text"] for line in gm.lines[1:]] == [f"{name} joins the crew." for name in names]


def test_long_polling_takes_a_batch_of_more_than_sixteen(table):
    gm = table.connect("gm", transport="polling")
    commands = [{"id": str(n), "name": "roll.fortune", "args": {"dice": 1}} for n in range(30)]
    batch = "\x1e".join("42" + json.dumps(["command", command]) for command in commands)
    spectator = table.connect("watch")
    httpx.post(gm.socket.eio.base_url, content=batch, trust_env=False).raise_for_status()
    spectator.until(lambda: len(spectator.lines) == 31)


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://{host}", 200), ("https://{host}", 200), ("https://elsewhere.example", 400)],
)
def test_a_tunnel_may_add_tls_but_other_sites_stay_out(any_server, origin, status):
    headers = {"Origin": origin.format(host=f"127.0.0.1:{any_server.port}")}
    handshake = f"{any_server.url}/socket.io/?EIO=4&transport=polling"
    assert httpx.get(handshake, headers=headers, trust_env=False).status_code == status


@pytest.mark.parametrize("transport", ["websocket", "polling"])
@pytest.mark.parametrize("text", TEXTS, ids=["scripts", "rtl", "emoji", "markup", "controls"])
def test_text_comes_back_as_typed(any_server, table_on, text, transport):
    table = table_on(any_server, name=text)
    player = table.connect(text, transport=transport)
    player.does("character.create", name=text)
    name = AS_A_NAME.get(text, text)
    player.does("character.edit", character=player.character(name)["id"], field="look", text=text)
    for client in (player, table.connect("watch")):
        assert client.view["name"] == client.view["seats"][player.seat]["name"] == name
        assert client.character(name)["look"] == text
        assert client.lines[-1]["text"] == f"{name} joins the crew."


def test_held_trouble_never_reaches_players_or_spectators(table):
    ana, spectator, gm = table.connect("Ana"), table.connect("watch"), table.connect("gm")
    gm.does("phase.set", phase="downtime")
    ana.does("character.create", name="Marlow")
    table.server.load_dice([1])
    ana.does("relax", character=ana.character("Marlow")["id"], activity="Cards")
    (trouble,) = gm.until(lambda: gm.view["held_trouble"])
    gm.does("trouble.hold", trouble=trouble, text="The dealer is a spy.")
    assert ana.send("trouble.reveal", trouble=trouble) == ana.send("trouble.reveal", trouble="none")
    gm.does("phase.set", phase="free")

    for client in (ana, spectator):
        client.hears("free play")
        # Not even an empty update for the secret move.
        assert all(news["lines"] for event, news in client.received if event == "update")
    assert [event for event, _ in ana.received].count("update") == 4
    for client in (ana, spectator, table.connect("Ana"), table.connect("watch")):
        for secret in ("held_trouble", trouble, "spy"):
            assert secret not in json.dumps(client.received)
    gm.does("trouble.reveal", trouble=trouble)
    spectator.hears("The dealer is a spy.")


def test_a_disconnection_has_one_room_to_search_however_many_are_connected():
    manager = SocketServer(Throttle()).manager
    sids = [asyncio.run(manager.pre_connect(f"socket {n}", "/")) for n in range(3)]
    assert [list(room) for room in manager.rooms["/"].values()] == [sids]
