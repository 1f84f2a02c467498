"""Logs as JSON, an object a line. Nothing that is logged holds a key or a player's words."""

import asyncio
import logging
from datetime import UTC, datetime

from .encoding import encode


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


def _is_news(record: logging.LogRecord) -> bool:
    # Engine.IO repeats whatever a stranger sent, such as a session id. Uvicorn prints a traceback
    # for each request that it cuts short when stopping.
    cut_short = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not (cut_short or (record.name == "engineio.server" and not record.exc_info))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(_is_news)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("ninthbox").setLevel(logging.INFO)
    for library in ("engineio.server", "socketio.server"):
        # With no level set, each adds a handler of its own, and logs every packet with its key.
        logging.getLogger(library).setLevel(logging.ERROR)
