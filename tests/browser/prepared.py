"""A job that is set up over sockets, and browsers that come to it."""

from playwright.sync_api import expect

from tests.hosting.process import eventually
from tests.hosting.table import Table


class Job:
    """`gm` and `ana` are sockets. Ana plays Marlow, and Ben plays Isaura."""

    def __init__(self, group, game="quick-job"):
        self._group = group
        self.table = Table(group.server, game=game)
        self.gm, self.ana, ben = (self.table.connect(who) for who in ("gm", "Ana", "Ben"))
        self.ana.does("character.create", name="Marlow")
        ben.does("character.create", name="Isaura")
        self.gm.does("phase.set", phase="job")
        self.marlow = self.gm.character("Marlow")["id"]
        self.isaura = self.gm.character("Isaura")["id"]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.table.close()

    def link(self, who, through=None, page="t"):
        return (
            f"{(through or self._group.server).url}/{page}/{self.table.id}#{self.table.keys[who]}"
        )

    def opens(self, who, through=None, **options):
        person = self._group.arrives(who, self.link(who, through), **options)
        expect(person.member("Marlow")).to_have_count(1)
        return person


def waiting_moves(person):
    return person.front.get_by_role("list", name="Waiting to be sent").get_by_role("listitem")


def goes_offline(person):
    person.page.context.set_offline(True)
    person.sees("Reconnecting")


def comes_back(person):
    """Wait, too, until every waiting move has been answered."""
    person.page.context.set_offline(False)
    expect(person.page.locator(".table > .connection")).to_be_empty()
    # A move that was made a moment ago is not yet shown as waiting.
    shelves = "Object.keys(sessionStorage)"
    eventually(lambda: not any("outbox" in name for name in person.page.evaluate(shelves)))
