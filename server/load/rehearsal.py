"""An event of bots: they all sit down, they play for a while, and it is cleared away."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from time import perf_counter, process_time
from typing import Any

from websockets.exceptions import WebSocketException

from protocol.errors import Code
from protocol.settings import MAX_TABLES
from server.api_client import TIMEOUT_SECONDS, ApiClient, ClientError
from server.load.bots import Bot
from server.load.results import LoadPlan, LoadResults

ARRIVING_AT_ONCE = 16
PROGRESS_SECONDS = 2


class Rehearsal:
    def __init__(self, client: ApiClient, plan: LoadPlan, game: str, channel: str) -> None:
        """Opens the event."""
        self.results = LoadResults()
        self._client = client
        self._plan = plan
        self._arrivals = asyncio.Semaphore(ARRIVING_AT_ONCE)
        self._all_seated = asyncio.Event()
        self._failed = asyncio.Event()
        self._next_move_at = -inf
        event = client.call(
            "POST",
            "/events",
            name="Load test",
            game=game,
            channel=channel,
            seats=plan.seats,
            tables=min(MAX_TABLES, plan.players // plan.seats),
            rehearsal=True,
        )
        self.path = f"/events/{event['code']}"
        self._tables: list[str] = [table["code"] for table in event["tables"]]

    async def run(self, say: Callable[[str], None]) -> None:
        """Seat the bots and play. The first error ends it, to spare a server in trouble."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(ARRIVING_AT_ONCE))
        async with asyncio.TaskGroup() as tasks:
            work = [self._run_player(number) for number in range(self._plan.players)]
            running = [tasks.create_task(each) for each in (*work, self._show_progress(say))]
            clock = tasks.create_task(self._keep_time())
            failed = tasks.create_task(self._failed.wait())
            await asyncio.wait([clock, failed], return_when=asyncio.FIRST_COMPLETED)
            for task in (*running, clock, failed):
                task.cancel()

    def clear_away(self) -> None:
        """End the event's matches, and delete it."""
        # Deleting an event lets its matches play on. Pausing first lets no more begin.
        event = self._client.call("PATCH", self.path, paused=True)
        running = [group["id"] for table in event["tables"] for group in table["playing"]]
        with ThreadPoolExecutor(ARRIVING_AT_ONCE) as pool:
            list(pool.map(self._end_match, running))
        self._client.call("DELETE", self.path)

    def _end_match(self, group: str) -> None:
        try:
            self._client.call("POST", f"{self.path}/groups/{group}/end")
        except ClientError as failure:
            # A last move may have finished it since.
            if failure.code != Code.INVALID:
                raise

    async def _keep_time(self) -> None:
        start = perf_counter()
        await self._all_seated.wait()
        self.results.seating_seconds = perf_counter() - start
        start, cpu = perf_counter(), process_time()
        try:
            await asyncio.sleep(self._plan.seconds)
        finally:
            self.results.playing_seconds = perf_counter() - start
            self.results.own_cpu_seconds = process_time() - cpu

    async def _show_progress(self, say: Callable[[str], None]) -> None:
        start = perf_counter()
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            seated = f"{len(self.results.seats):,} of {self._plan.players:,} seated"
            say(f"{perf_counter() - start:4.0f} s: {seated}, {len(self.results.moves):,} moves")

    async def _run_player(self, number: int) -> None:
        try:
            await self._arrivals.acquire()
            start = perf_counter()
            seat = await asyncio.to_thread(self._sit, number)
            async with self._client.socket(seat["token"]) as socket, asyncio.TaskGroup() as tasks:
                bot = Bot(socket, self.results)
                tasks.create_task(bot.listen())
                await bot.watch(seat["group"])
                self._arrivals.release()
                self.results.seats.append(perf_counter() - start)
                if len(self.results.seats) == self._plan.players:
                    self._all_seated.set()
                await self._all_seated.wait()
                await bot.play(self._pace)
        except* TimeoutError:
            self._fail(f"No answer within {TIMEOUT_SECONDS} s.")
        except* (ClientError, OSError, WebSocketException) as errors:
            first = errors.exceptions[0]
            self._fail(
                str(first) if isinstance(first, ClientError) else f"A socket failed: {first}"
            )

    def _sit(self, number: int) -> Any:
        table = self._tables[number // self._plan.seats % len(self._tables)]
        name = f"Bot {number + 1}"
        return self._client.call("POST", f"/tables/{table}/seat", name=name, someone_else=True)

    async def _pace(self) -> None:
        """Wait for the next of the evenly spaced moments at which a bot may move."""
        now = perf_counter()
        self._next_move_at = max(now, self._next_move_at + 1 / self._plan.rate)
        await asyncio.sleep(self._next_move_at - now)

    def _fail(self, cause: str) -> None:
        self.results.errors[cause] += 1
        self._failed.set()
