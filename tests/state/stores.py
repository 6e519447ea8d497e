import asyncio
from contextlib import asynccontextmanager

from state.store import ABSENT, Commit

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


async def hear(notices):
    async with asyncio.timeout(30):
        return await anext(notices)
