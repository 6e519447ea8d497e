"""How a server is configured."""

from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from state.redis_store import RedisStore
from state.sqlite_store import SqliteStore
from state.store import Store


class Settings(Struct, frozen=True, kw_only=True):
    data: str
    """The folder of the embedded store. Unused with Redis."""
    redis_url: str | None = None
    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None
    """What QR codes hold. Without it, the address in the organizer's browser or on the LAN."""
    admin_token: str | None = None
    demo: bool = False

    @property
    def root(self) -> str:
        """The path prefix that the server stands under, or an empty string."""
        return urlsplit(self.public_url or "").path

    def open_store(self) -> Store:
        if self.redis_url:
            return RedisStore.from_url(self.redis_url)
        # The file holds the server's secret and every hidden card.
        Path(self.data).mkdir(mode=0o700, parents=True, exist_ok=True)
        return SqliteStore(Path(self.data, "tableside.db"))
