"""What the server counts. No label names a table, a seat or a command."""

from prometheus_client import Counter, Gauge, Histogram

COMMANDS = Counter("ninthbox_commands", "Commands, by their answer.", ["answer"])
COMMIT_SECONDS = Histogram(
    "ninthbox_commit_seconds",
    "How long the store takes to keep a move.",
    buckets=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3),
)
STORE_ERRORS = Counter("ninthbox_store_errors", "Requests that the store did not answer.")
LIMITED = Counter("ninthbox_limited", "Refusals for passing a rate limit.", ["limit"])
DROPPED = Counter("ninthbox_dropped_readers", "Sockets dropped for not reading.")
SOCKETS = Gauge("ninthbox_sockets", "Sockets at a table.")
TABLES = Gauge("ninthbox_tables", "Tables in memory.")
