"""Templates, styles, ES modules and translations. It draws what the server sends."""

from pathlib import Path

ROOT = Path(__file__).parent
