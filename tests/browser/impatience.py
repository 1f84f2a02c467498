from pathlib import Path

SCRIPT = "{" + Path(__file__).with_name("impatience.js").read_text(encoding="utf-8") + "}"


class Impatience:
    """From now on, these people press twice whatever sends a command."""

    def __init__(self, people):
        # The names of commands.
        self.pressed_twice, self.sent_twice = set(), set()
        for person in people:
            person.page.expose_function("notePressedTwice", self._note)
            person.page.add_init_script(SCRIPT)
            person.page.evaluate(f"() => {SCRIPT}")

    def _note(self, name, sent_twice):
        self.pressed_twice.add(name)
        if sent_twice:
            self.sent_twice.add(name)
