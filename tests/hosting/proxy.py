"""Caddy with the repository's Caddyfile: HTTPS on loopback, with a certificate of its own."""

import shutil
import ssl
from contextlib import suppress
from pathlib import Path

import httpx
import requests

from tests.hosting.process import PATIENCE, Process, eventually
from tests.hosting.redis_server import free_port

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
# It contacts nothing, installs nothing, and opens one port.
PRIVATE = """{
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	local_certs
	ocsp_stapling off
	skip_install_trust
	servers {
		protocols h1 h2
	}
}
"""


class Proxy:
    def __init__(self, folder, *servers):
        self._folder = folder
        self._upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)
        self._root = str(folder / "caddy/pki/authorities/local/root.crt")
        self.url = f"https://127.0.0.1:{free_port()}"

    def __enter__(self):
        program = shutil.which("caddy")
        assert program, "These tests need caddy on the PATH. scripts/test installs it."
        config = self._folder / "Caddyfile"
        config.write_text(PRIVATE + CADDYFILE.read_text())
        home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self._folder))
        site = {"NINTHBOX_DOMAIN": self.url, "NINTHBOX_UPSTREAM": self._upstreams}
        self.process = Process([program, "run", "--config", config], env=home | site)
        try:
            self.process.prints("certificate obtained successfully")
            self.process.prints("serving initial configuration")
            eventually(self._answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.__exit__()

    def visitor(self, address="127.0.0.1"):
        """An HTTP client that comes from this loopback address."""
        trust = ssl.create_default_context(cafile=self._root)
        line = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=line, trust_env=False, timeout=PATIENCE)

    def socket_options(self, origin=None):
        """What a `Client` needs to come through here from a page at this origin."""
        session = requests.Session()
        session.trust_env, session.verify = False, self._root
        session.headers["Origin"] = origin or self.url
        websocket = {"origin": origin or self.url, "sslopt": {"ca_certs": self._root}}
        return {"http_session": session, "websocket_extra_options": websocket}

    def _answers(self):
        with self.visitor() as visitor, suppress(httpx.ConnectError):
            return visitor.get("/healthz").is_success
        return False
