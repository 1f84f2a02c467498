"""The parts, put together as one ASGI application."""

import socketio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from . import api, pages
from .settings import Settings
from .sockets import Sockets, SocketServer
from .store import Store
from .tables import Tables


async def open_app(settings: Settings, store: Store) -> socketio.ASGIApp:
    """Open the store, and return the application that serves from it."""
    server = SocketServer(settings)
    tables = Tables(store, server.eio)
    Sockets(server, tables)
    await store.open(tables.wake)

    http = Starlette(
        routes=[*api.ROUTES, *pages.ROUTES], exception_handlers={HTTPException: pages.not_served}
    )
    http.state.settings = settings
    http.state.tables = tables
    return socketio.ASGIApp(server, http)
