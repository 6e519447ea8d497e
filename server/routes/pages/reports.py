"""Downloads: the playtest report's sheets, and an event's results."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import islice
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from rooms.records import Version
from server.commands.background import Background
from server.http.context import worker_of
from server.reports import csv_files, figure_sheets, result_sheet, sheets, xlsx_files
from server.reports.sheets import Row, Sheet
from server.routes.api.events import as_organizer
from server.routes.api.games import as_member

ROWS_A_STEP = 40

FORMATS = {
    "csv": (csv_files.write, csv_files.MEDIA_TYPE),
    "xlsx": (xlsx_files.write, xlsx_files.MEDIA_TYPE),
}
SHEETS = sheets.matches, sheets.seats, sheets.feedback, figure_sheets.figures, figure_sheets.tallies


def _download_route(sheet_for: Callable[[list[Version]], Sheet], suffix: str) -> Route:
    write, media_type = FORMATS[suffix]
    file = f"{sheet_for([]).name}.{suffix}"

    async def download(request: Request) -> Response:
        game = await as_member(request, lambda _, game: game.id)
        worker = worker_of(request)
        await worker.jobs.settle_some()
        sheet = sheet_for(await worker.listed(Version, f"versions:{game}"))
        headers = {"content-disposition": f'attachment; filename="{quote(game)}-{file}"'}
        body = write(sheet, _pages(worker.background, game, sheet))
        return StreamingResponse(body, media_type=media_type, headers=headers)

    return Route(f"/games/{{game}}/{file}", download)


def _results_route(suffix: str) -> Route:
    write, media_type = FORMATS[suffix]

    async def download(request: Request) -> Response:
        event, sheet = await as_organizer(request, lambda d, e: (e, result_sheet.results(d, e)))
        named = quote(f"{event.name} - results.{suffix}", safe="")
        saved_as = f"attachment; filename=\"results.{suffix}\"; filename*=UTF-8''{named}"
        body = write(sheet, _pages(worker_of(request).background, event.id, sheet))
        return StreamingResponse(body, 200, {"content-disposition": saved_as}, media_type)

    return Route(f"/events/{{code}}/results.{suffix}", download)


async def _pages(background: Background, owner: str, sheet: Sheet) -> AsyncIterator[list[Row]]:
    """`owner` is the game or the event whose index the sheet names."""
    async for ids in _ids(background, owner, sheet):
        rows = iter(await background.run(partial(sheet.rows, ids)))
        while page := list(islice(rows, ROWS_A_STEP)):
            yield page
            await asyncio.sleep(0)


async def _ids(background: Background, owner: str, sheet: Sheet) -> AsyncIterator[list[str]]:
    if isinstance(sheet.source, str):
        async for page in background.pages(f"{sheet.source}:{owner}", ROWS_A_STEP):
            yield page.ids
    else:
        for id in sheet.source:
            yield [id]


routes = [
    *(_download_route(sheet, suffix) for sheet in SHEETS for suffix in FORMATS),
    *map(_results_route, FORMATS),
]
