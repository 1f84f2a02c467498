"""The pages, and the built client that they load."""

import hashlib
import mimetypes
import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.templating import Jinja2Templates

import ninthbox_web

from .api import json_response

# The Windows registry can map .js to text/plain, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")

WEB = Path(ninthbox_web.__file__).parent
# In the pages' links to the client, so that a browser never runs an old one against a new server.
BUILD = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(WEB.glob("static/app.*"))))).hexdigest()
# What the client needs before it can start, so that the browser fetches it all at once.
CHUNKS = re.findall(r'(?:from|import)"\./([\w-]+\.js)"', (WEB / "static/app.js").read_text("utf-8"))
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "object-src 'none'; "
        "frame-ancestors 'self'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

templates = Jinja2Templates(WEB / "templates")


def _page(request: Request, name: str, status: int = 200, look: str = "") -> Response:
    context = {"build": BUILD[:12], "chunks": CHUNKS, "look": look}
    return templates.TemplateResponse(request, name, context, status, HEADERS)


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
    Mount("/static", GZipMiddleware(StaticFiles(directory=WEB / "static"))),
]
