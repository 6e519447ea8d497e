"""The game that docs/writing-a-game.md builds, taken from its code blocks."""

import re
from pathlib import Path

TEXT = (Path(__file__).parents[2] / "docs/writing-a-game.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXT, re.MULTILINE | re.DOTALL)


def write_into(folder):
    (folder / "game.toml").write_text(*blocks("toml"), "utf-8")
    (folder / "rules.md").write_text(*blocks("markdown"), "utf-8")
    (folder / "game.py").write_text("\n".join(blocks("python")), "utf-8")
