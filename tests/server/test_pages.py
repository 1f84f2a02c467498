import re
import subprocess
import sys

import httpx
import pytest

from tests.hosting.table import request


@pytest.mark.parametrize("path", ["/", "/sample", "/t/0123456789abcdef"])
def test_a_page_loads_the_client_and_nothing_from_other_hosts(any_server, path):
    page = request(any_server, "GET", path)
    assert page.status_code == 200
    assert "/static/app.js?v=" in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/nowhere", "/static/nothing.js", "/static/%2e%2e/__init__.py"])
def test_any_other_address_gets_a_friendly_page(any_server, path):
    page = request(any_server, "GET", path)
    assert page.status_code == 404
    assert "ask the GM" in page.text


def test_static_files_are_served(any_server):
    assert request(any_server, "GET", "/static/icon.svg").headers["Content-Type"] == "image/svg+xml"


def test_scripts_are_javascript_whatever_the_system_says():
    as_on_windows = """
import mimetypes
mimetypes.add_type("text/plain", ".js")
import ninthbox.http.pages
print(mimetypes.guess_type("app.js")[0], end="")
"""
    assert subprocess.check_output([sys.executable, "-c", as_on_windows]) == b"text/javascript"


def test_files_come_compressed_to_those_who_ask_and_are_kept_only_under_their_version(any_server):
    page = request(any_server, "GET", "/")
    address = re.search(r"/static/app\.js\?v=\w+", page.text)[0]
    packed = request(any_server, "GET", address)
    assert page.headers["Content-Encoding"] == packed.headers["Content-Encoding"] == "gzip"
    assert "immutable" in packed.headers["Cache-Control"]

    plain = httpx.get(f"{any_server.url}/static/app.js?v=old", headers={"Accept-Encoding": ""})
    assert "Content-Encoding" not in plain.headers and plain.content == packed.content
    assert plain.headers["Cache-Control"] == "no-cache"
