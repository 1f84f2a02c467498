"""The built client's files. Each is compressed once, since a whole audience asks for it at once."""

import gzip
import mimetypes
import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

# The Windows registry can map .js to text/plain, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")

FOR_GOOD = "max-age=31536000, immutable"
# A part of the client that is fetched on demand has a hash of its contents in its name.
HASHED_SCRIPT = re.compile(r"[\w-]+-[A-Z0-9]{8}\.js")
# It never finishes loading, so that nothing calls what it lacks meanwhile.
RELOAD = "location.reload(); await new Promise(() => {});"
_gzipped = lru_cache(maxsize=64)(gzip.compress)


def compressed(
    body: bytes, headers: Mapping[str, str], scope: Scope, status: int = 200
) -> Response:
    headers = {**headers, "vary": "Accept-Encoding"}
    if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
        return Response(_gzipped(body), status, {**headers, "content-encoding": "gzip"})
    return Response(body, status, headers)


class BuiltFiles(StaticFiles):
    def __init__(self, folder: Path, build: str) -> None:
        super().__init__(directory=folder)
        self._version = f"v={build}".encode()

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            return await super().get_response(path, scope)
        except HTTPException as error:
            if error.status_code != 404 or not HASHED_SCRIPT.fullmatch(path):
                raise
        # A tab from before an upgrade is asking for a part of its own build.
        return Response(RELOAD, headers={"cache-control": "no-store"}, media_type="text/javascript")

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        if not isinstance(response, FileResponse):
            return response
        headers = {name: response.headers[name] for name in ("content-type", "etag")}
        file = Path(full_path)
        # A file whose address holds its version never changes.
        versioned = scope["query_string"] == self._version or "-" in file.name
        headers["cache-control"] = FOR_GOOD if versioned else "no-cache"
        return compressed(file.read_bytes(), headers, scope)
