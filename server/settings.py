"""How a server is configured."""

from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from protocol.uploads import CodeFrom
from state.redis_store import RedisStore
from state.sqlite_store import SqliteStore
from state.store import Store

DATABASE = "tableside.db"


class ServerSettings(Struct, frozen=True, kw_only=True):
    data: str
    """The folder of the embedded store. Unused with Redis."""
    redis_url: str | None = None
    replicas: int = 0
    """How many of Redis's replicas must have a commit before it is acknowledged or shown."""
    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None
    """What QR codes hold. Without it, the address in the organizer's browser or on the LAN."""
    admin_token: str | None = None
    metrics_token: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    """The networks whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    demo: bool = False
    code_from: CodeFrom = "nobody"

    @property
    def root(self) -> str:
        """The path prefix that the server stands under, or an empty string."""
        return urlsplit(self.public_url or "").path

    @property
    def database(self) -> Path:
        return Path(self.data, DATABASE)

    @property
    def place(self) -> str:
        """Where the data is, in words. Not the URL, which may hold a password."""
        return "Redis" if self.redis_url else self.data

    def open_store(self) -> Store:
        if self.redis_url:
            return RedisStore.from_url(self.redis_url, replicas=self.replicas)
        # The file holds the server's secret and every hidden card.
        Path(self.data).mkdir(mode=0o700, parents=True, exist_ok=True)
        return SqliteStore(self.database)
