"""`tableside`, reading the time from the file that TEST_CLOCK names."""

import os
from functools import partial
from pathlib import Path

from rooms.play import outages
from server import app
from server.cli import main

if __name__ == "__main__":
    clock = Path(os.environ["TEST_CLOCK"])
    app.Worker = partial(app.Worker, clock=lambda: float(clock.read_text()))
    outages.GAP_SECONDS = float(os.environ["TEST_OUTAGE_AFTER"])
    main()
