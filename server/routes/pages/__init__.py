"""The routes that browsers open. Each fills a template of `web/templates`.

It may import `routes.api`, `reports`, `workspace` and what lies below them.
"""

from server.routes.pages import (
    accounts,
    admin,
    catalog,
    events,
    handover,
    language,
    matches,
    my_games,
    network_check,
    pact,
    pictures,
    replays,
    reports,
    screens,
    tables,
    trials,
)

routes = [
    *tables.routes,
    *screens.routes,
    *handover.routes,
    *pact.routes,
    *matches.routes,
    *events.routes,
    *catalog.routes,
    *my_games.routes,
    *trials.routes,
    *pictures.routes,
    *reports.routes,
    *replays.routes,
    *accounts.routes,
    *admin.routes,
    *language.routes,
    *network_check.routes,
]
