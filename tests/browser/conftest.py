import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Group
from tests.browser.prepared import Job
from tests.browser.writers import Writers
from tests.hosting.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=10_000)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "Chromium is missing. scripts/test installs it."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def group(browser, any_server):
    with Group(browser, any_server) as group:
        yield group


@pytest.fixture
def job(group):
    with Job(group) as job:
        yield job


@pytest.fixture
def group_on_each_store(browser, server):
    """With a server of its own, which the test may kill."""
    with Group(browser, server) as group:
        yield group


@pytest.fixture
def group_on_redis(browser, redis_server, tmp_path):
    with Server(tmp_path, redis_server.url) as server, Group(browser, server) as group:
        yield group


@pytest.fixture
def writers(group):
    with closing(Writers(group)) as table:
        yield table
