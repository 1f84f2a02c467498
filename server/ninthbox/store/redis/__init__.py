"""Tables in Redis: one server, a Sentinel group or a Cluster."""

from .store import RedisStore

__all__ = ["RedisStore"]
