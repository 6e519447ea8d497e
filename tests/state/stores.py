import asyncio
from contextlib import asynccontextmanager

from state.store import ABSENT, Commit, Gap

R1, R2, R3 = (number.to_bytes(8) for number in (1, 2, 3))


@asynccontextmanager
async def opened(store):
    try:
        yield store
    finally:
        await store.close()


async def read(store, *keys):
    """The values of those records that exist."""
    _, fresh = await store.commit([Commit(dict.fromkeys(keys, ABSENT))])
    return {key: stored.value for key, stored in fresh.items()}


@asynccontextmanager
async def listening(store):
    """A queue of all that the store hears."""
    heard = asyncio.Queue()
    task = asyncio.create_task(store.listen(heard.put_nowait))
    try:
        yield heard
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=0.2)


async def hear(heard):
    async with asyncio.timeout(30):
        return await heard.get()


async def hear_again(heard, other):
    """Wait until a listener that has lost its connection hears another's commits again."""
    assert await hear(heard) == Gap()
    while True:
        await other.commit([Commit({}, notice=b"heard")])
        if await hear(heard) == b"heard":
            return
