"""nginx on loopback, in front of a server."""

import os
import shutil
import signal
import socket
from pathlib import Path

from tests.hosting.process import Process, eventually
from tests.hosting.redis_server import free_port

EXAMPLE = f'include "{Path(__file__).parents[2] / "docs/nginx.conf"}";'
# One process, which writes only in its own folder.
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    upstream ninthbox {{ server 127.0.0.1:{upstream}; }}
    server {{ listen 127.0.0.1:{port}; {site} }}
}}
"""


class Nginx:
    """`site` is the inside of its server block."""

    def __init__(self, folder, server, site):
        self._folder, self.port = folder, free_port()
        self._config = CONFIG.format(upstream=server.port, port=self.port, site=site)
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        assert program, "These tests need nginx. scripts/test installs it."
        (self._folder / "nginx.conf").write_text(self._config)
        self.process = Process([program, "-e", "stderr", "-p", self._folder, "-c", "nginx.conf"])
        try:
            eventually(self._listens)
        except AssertionError:
            self.__exit__()
            raise AssertionError(self.process.output) from None
        return self

    def __exit__(self, *error):
        self.process.end(signal.SIGKILL)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
