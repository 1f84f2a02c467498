"""Which build of the client this server has."""

import hashlib
from pathlib import Path

import ninthbox_web

WEB = Path(ninthbox_web.__file__).parent
_CODE = sorted([*WEB.glob("static/*.js"), *WEB.glob("static/*.css")])
# In the pages and in the answer to a ping, so that no browser goes on with an old client.
VERSION = hashlib.sha256(b"".join(map(Path.read_bytes, _CODE))).hexdigest()[:12]
