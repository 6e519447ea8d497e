import asyncio

import pytest
from starlette.requests import Request

from protocol.errors import Refusal
from server.http import multipart


def test_an_upload_that_stalls_is_dropped(monkeypatch):
    monkeypatch.setattr(multipart, "STALL_SECONDS", 0.01)
    begun = b'--x\r\ncontent-disposition: form-data; name="files"; filename="a.csv"\r\n\r\nname'
    arriving = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": begun, "more_body": True})
    headers = [(b"content-type", b"multipart/form-data; boundary=x")]

    async def read():
        async with multipart.read_multipart(
            Request({"type": "http", "headers": headers}, arriving.get)
        ):
            pass

    with pytest.raises(Refusal, match="cut short"):
        asyncio.run(read())
