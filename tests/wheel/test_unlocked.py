"""The wheel, installed without the lock in an empty environment outside the checkout."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]
WITHOUT_THE_CHECKOUT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@pytest.fixture(scope="module")
def starmarshal(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unlocked")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / Path(sys.executable).parent.name
    subprocess.run([scripts / "pip", "install", "--quiet", f"{wheel}[sandbox]"], cwd=folder, check=True)
    return scripts / "starmarshal"


def test_the_sandbox_serves_its_page(starmarshal, tmp_path):
    with subprocess.Popen(
        [starmarshal, "sandbox", "--no-browser"],
        cwd=tmp_path,
        env=WITHOUT_THE_CHECKOUT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as sandbox:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", sandbox.stdout.readline())
            assert address, "the sandbox did not start"
            with build_opener(ProxyHandler({})).open(address[0], timeout=30) as page:
                assert b"<html" in page.read()
        finally:
            sandbox.terminate()
        sandbox.communicate(timeout=30)
    assert sandbox.returncode == 0


def test_a_demo_is_played_and_drawn(starmarshal, tmp_path):
    demo = [starmarshal, "demo", "--scenario", "toll-road", "--out", "played"]
    said = subprocess.check_output(demo, cwd=tmp_path, env=WITHOUT_THE_CHECKOUT, text=True)
    assert "Unfinished" not in said
    assert (tmp_path / "played/toll-road/round-01.png").read_bytes().startswith(b"\x89PNG")
