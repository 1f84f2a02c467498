"""People at browsers, at a table that was set up over sockets."""

from tests.hosting.table import Table


class Writers(Table):
    """A GM, and Ana as Marlow. `gm` and `ana` are their sockets."""

    def __init__(self, group, game="quick-job"):
        super().__init__(group.server, game=game)
        self.group = group
        self.gm, self.ana = self.connect("gm"), self.connect("Ana")
        self.ana.does("character.create", name="Marlow")
        self.marlow = self.ana.character("Marlow")["id"]

    def link(self, who):
        return f"/t/{self.id}#{self.keys[who]}"

    def opens(self, who, **options):
        person = self.group.arrives(who, self.link(who), **options)
        person.page.locator(".table").wait_for()
        return person
