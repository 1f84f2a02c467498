import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

from tests.hosting.process import Process
from tests.hosting.server import ADDRESS, environment
from tests.hosting.table import request

CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("rules/ninthbox_rules", "server/ninthbox", "web/ninthbox_web")


def test_the_wheel_holds_every_file_and_serves_with_no_checkout_or_node(tmp_path, table_on):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        packed = set(wheel.namelist())
    assert packed >= {
        file.relative_to((CHECKOUT / package).parent).as_posix()
        for package in PACKAGES
        for file in (CHECKOUT / package).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }

    # PYTHONPATH comes before the editable install, so the wheel's packages hide the checkout's.
    command = [sys.executable, "-m", "ninthbox", "--port", "0", "--data", "data"]
    with Process(command, cwd=tmp_path, env=environment(PYTHONPATH=str(site), PATH="")) as process:
        server = SimpleNamespace(url=process.prints(ADDRESS)[1])
        for path in ("/", "/static/app.js", "/static/app.css"):
            assert request(server, "GET", path).status_code == 200
        table_on(server).connect("gm").does("phase.set", phase="job")
