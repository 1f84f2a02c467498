"""A real program, and what it has printed."""

import re
import signal
import subprocess
import threading
import time
from contextlib import contextmanager

# How long anything is waited for. Only a failing test waits this long.
PATIENCE = 20


def eventually(condition):
    """Wait for something that gives no sign when it happens, and return the condition's value."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "That never happened."
        time.sleep(0.02)
    return result


class Process:
    def __init__(self, command, **options):
        self.output = ""
        self._ended = False
        self._printed = threading.Condition()
        self._popen = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            **options,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.end(signal.SIGKILL)

    def prints(self, pattern):
        """Wait until the output matches, and return the match."""
        with self._printed:
            self._printed.wait_for(lambda: self._ended or re.search(pattern, self.output), PATIENCE)
        found = re.search(pattern, self.output)
        assert found, f"Expected {pattern!r} from {self._popen.args}, which printed:\n{self.output}"
        return found

    def send(self, number):
        self._popen.send_signal(number)

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing is answered."""
        self.send(signal.SIGSTOP)
        try:
            yield
        finally:
            self.send(signal.SIGCONT)

    def end(self, by=signal.SIGTERM):
        """Send the signal, and return the exit status."""
        self.send(by)
        return self.wait()

    def wait(self):
        try:
            return self._popen.wait(PATIENCE)
        finally:
            self._popen.kill()
            self._reader.join(PATIENCE)

    def _read(self):
        with self._popen.stdout as lines:
            for line in lines:
                with self._printed:
                    self.output += line
                    self._printed.notify_all()
        with self._printed:
            self._ended = True
            self._printed.notify_all()
