"""The pages, and the built client that they load."""

import hashlib
import re
from base64 import b64encode
from functools import cache

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.templating import Jinja2Templates

from ..client_build import VERSION, WEB
from .api import json_response
from .static import BuiltFiles, compressed

# What the client needs before it can start, so that the browser fetches it all at once.
CHUNKS = re.findall(r'(?:from|import)"\./([\w-]+\.js)"', (WEB / "static/app.js").read_text("utf-8"))
DIAL = (WEB / "static/dial.js").read_text("utf-8")
DIAL_DIGEST = b64encode(hashlib.sha256(DIAL.encode()).digest()).decode()
HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        f"object-src 'none'; frame-ancestors 'self'; script-src 'self' 'sha256-{DIAL_DIGEST}'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

templates = Jinja2Templates(WEB / "templates")


@cache
def _rendered(name: str, look: str) -> bytes:
    page = templates.get_template(name)
    return page.render(build=VERSION, chunks=CHUNKS, dial=DIAL, look=look).encode()


def _page(request: Request, name: str, status: int = 200, look: str = "") -> Response:
    return compressed(_rendered(name, look), HEADERS, request.scope, status)


async def client(request: Request) -> Response:
    return _page(request, "client.html")


async def overlay(request: Request) -> Response:
    # The page is transparent from its first paint, before any script has run.
    return _page(request, "client.html", look="on-air")


async def not_served(request: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 404
    if request.url.path.startswith("/api/"):
        body = {"code": "invalid", "message": "The API has no such method and path."}
        return json_response(body, status)
    return _page(request, "missing.html", status)


ROUTES = [
    Route("/", client),
    Route("/sample", client),
    Route("/t/{table}", client),
    Route("/recap/{table}", client),
    Route("/overlay/{table}", overlay),
    Mount("/static", BuiltFiles(WEB / "static", VERSION)),
]
