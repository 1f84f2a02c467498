"""Times moves through a socket, to their answers."""

from bench.seat import Socket
from bench.trial import Trial


def time_moves(trial: Trial, gm: Socket, number: int) -> None:
    def does(name: str, /, label: str = "", **args: object) -> None:
        with trial.timing(label or name):
            gm.does(name, **args)

    one, other, *_ = gm.view["characters"].values()
    does("clock.create", name="Alarm", size=8)
    *_, clock = gm.view["clocks"]
    does("clock.tick", clock=clock)
    does("undo")
    gm.does("undo")
    does("chat.say", text="Is anyone watching the back door?")
    does("chat.say", "/roll", text="/roll 3")
    does("note.write", note=next(iter(gm.view["notes"])), text=f"Draft {number}. " * 50)
    does("harm.mark", character=one["id"], level=1, text="Bruised")
    gm.does("undo")
    does("team.start", character=one["id"], action=next(iter(one["actions"])))
    team = next(key for key, card in gm.view["cards"].items() if card["kind"] == "teamwork")
    does("team.join", card=team, character=other["id"])
    for card in [key for key in gm.view["cards"] if key != team]:
        does("action.roll", "team roll", **gm.view["offers"][f"action.roll:{card}"]["args"])
    while gm.view["cards"]:
        gm.does("card.close", card=next(iter(gm.view["cards"])))
    does("safety.pause")
    does("safety.resume")
    does("session.end")
    does("session.begin")
    does("character.correct", character=one["id"], stress=(one["stress"] + 1) % 4)
    does("seat.rename", seat=one["seat"], name=f"Ana {number}")
