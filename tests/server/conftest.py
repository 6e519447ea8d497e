import pytest

from tests.support.clients import Organizer, Phone
from tests.support.servers import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for many tests, since each keeps to its own events. None may make it complain."""
    logged = len(shared_server.log)
    with shared_server.clients:
        yield shared_server
    assert '"level": "error"' not in shared_server.log[logged:]


@pytest.fixture
def organizer(server):
    return Organizer(server)


@pytest.fixture
def match(server, organizer):
    """Two phones at the start of Four in a Row."""
    table = organizer.open_table()
    phones = [Phone(server).sit(table, name) for name in ("Ada", "Ben")]
    for phone in phones:
        phone.wait_for(lambda state: state["phase"] == "playing")
    return phones
