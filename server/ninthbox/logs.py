"""Logs as JSON, an object a line. Nothing that is logged holds a key or a player's words."""

import logging
from datetime import UTC, datetime

from .record import encode


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().encode(errors="replace").decode(),
            "table": getattr(record, "table", None),
            "error": self.formatException(record.exc_info) if record.exc_info else None,
        }
        return encode({name: value for name, value in fields.items() if value}).decode()


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("ninthbox").setLevel(logging.INFO)
    for library in ("engineio.server", "socketio.server"):
        # With no level set, each adds a handler of its own, and logs every packet with its key.
        logging.getLogger(library).setLevel(logging.ERROR)
