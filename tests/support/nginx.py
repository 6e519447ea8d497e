"""A real nginx of a test's own, set up with the very lines that the manual gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.servers import CHECKOUT, wait_until

PREFIX = "/games"

_AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    scgi_temp_path .;
    uwsgi_temp_path .;
    access_log off;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


def require_nginx():
    if shutil.which("nginx") is None:
        pytest.skip("nginx is not on PATH")


@contextmanager
def nginx(server, port, *, strip):
    manual = (CHECKOUT / "docs/deployment.md").read_text("utf-8")
    location, stripping = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    if strip:
        location = re.sub(r"proxy_pass .*", stripping, location)
    location = location.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    directory = server.directory / "nginx"
    directory.mkdir()
    (directory / "nginx.conf").write_text(_AROUND.format(port=port, location=location))

    def listens():
        assert process.poll() is None, (directory / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["nginx", "-p", directory, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(listens)
            yield
        finally:
            process.terminate()
