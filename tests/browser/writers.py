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

    def add_note(self, text):
        self.gm.does("note.add", title="Leads", text=text)
        [self.note] = self.gm.view["notes"]

    def note_becomes(self, text):
        self.gm.until(lambda: self.gm.view["notes"][self.note]["text"] == text)

    def writes(self, text):
        """The GM's socket rewrites the note."""
        self.gm.does("note.write", note=self.note, text=text)


def edits_note(person):
    person.turns_to("Notes")
    person.unfolds("Leads", within=person.side)
    person.clicks_on("Edit Leads")
    return person.field("Text, in Markdown")


class Line:
    """A page's WebSocket, which can lose what the page sends or the answers that it gets."""

    def __init__(self, person):
        self.loses_commands = self.loses_answers = False
        self._page = person.page
        self._page.route_web_socket("**/socket.io/**", self._relay)
        self.reload()

    def reload(self):
        self._page.reload()
        self._page.locator(".table").wait_for()

    def _relay(self, socket):
        server = socket.connect_to_server()
        # Socket.IO starts an event with "42", and an acknowledgement with "43".
        socket.on_message(
            lambda text: (self.loses_commands and text.startswith("42")) or server.send(text)
        )
        server.on_message(
            lambda text: (self.loses_answers and text.startswith("43")) or socket.send(text)
        )
