import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    # A name that is not localhost, so that pages run as they do on a LAN: not as a secure context.
    "--host-resolver-rules=MAP venue.test 127.0.0.1",
]


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("TABLESIDE_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("Chromium is not on PATH, and TABLESIDE_CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
