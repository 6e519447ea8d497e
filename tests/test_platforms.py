"""What Heroku and Dokku read in the checkout."""

import json
import os
import subprocess
import sys

import pytest

from server.http.transport.connections import KEEP_ALIVE_SECONDS
from tests.support.clients import Organizer
from tests.support.servers import CHECKOUT, Server

ROUTER_KEEP_ALIVE_SECONDS = 90


def procfile_options(**settings):
    """The options of `serve`, as a shell expands them."""
    command = (CHECKOUT / "Procfile").read_text().partition("web: python -m server serve")[2]
    env = {"PATH": os.defpath, **settings}
    return subprocess.check_output(["sh", "-c", f"echo {command}"], env=env, text=True).split()


def test_python_is_named_since_package_json_would_say_node():
    assert json.loads((CHECKOUT / "app.json").read_text())["buildpacks"] == [
        {"url": "heroku/python"}
    ]
    assert (CHECKOUT / ".buildpacks").read_text().endswith("/heroku-buildpack-python.git\n")


def test_an_idle_connection_outlasts_the_router_s():
    assert KEEP_ALIVE_SECONDS > ROUTER_KEEP_ALIVE_SECONDS


@pytest.mark.skipif(sys.platform == "win32", reason="a Procfile needs a POSIX shell")
def test_the_procfile_believes_the_router_so_codes_say_https(tmp_path):
    assert procfile_options()[-2:] == ["--trusted-proxy", "10.0.0.0/8,172.16.0.0/12"]
    options = procfile_options(WEB_CONCURRENCY="1", TABLESIDE_TRUSTED_PROXY="127.0.0.1")
    with Server(tmp_path, *options) as server:
        organizer = Organizer(server)
        organizer.http.headers.update({"host": "games.example.org", "x-forwarded-proto": "https"})
        assert organizer.open_event()["tables"][0]["url"].startswith("https://games.example.org/t/")
