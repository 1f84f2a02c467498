from pathlib import Path

SCRIPT = "{" + Path(__file__).with_name("impatience.js").read_text(encoding="utf-8") + "}"


class Impatience:
    """From now on, these people press twice whatever sends a command."""

    def __init__(self, people):
        # The names of commands.
        self.sent_twice = set()
        # By its id, the name of each command whose two presses were both made offline.
        self.pressed_offline = {}
        for person in people:
            person.page.expose_function("notePressedTwice", self._note)
            person.page.add_init_script(SCRIPT)
            person.page.evaluate(f"() => {SCRIPT}")

    def _note(self, name, ids, offline):
        if offline:
            self.pressed_offline[ids[0]] = name
        if len(ids) > 1:
            self.sent_twice.add(name)
