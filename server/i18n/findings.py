"""What is wrong with an upload, in the reader's language."""

from games.sheets.mistakes import Place, column_letters
from games.uploads.reading import Finding
from server.i18n.languages import Language

SAID = 3


def cause(finding: Finding, language: Language) -> str:
    return language.gettext(finding.message, **finding.values)


def summary(findings: list[Finding], language: Language) -> str:
    """The first few, each with its file, row and column."""
    lines = [
        ": ".join(filter(None, [_where(each.place, language), cause(each, language)]))
        for each in findings[:SAID]
    ]
    if rest := len(findings[SAID:]):
        lines.append(
            language.ngettext("And {count} more mistake.", "And {count} more mistakes.", rest)
        )
    return "\n".join(lines)


def _where(place: Place, language: Language) -> str:
    parts = [place.file]
    if place.sheet:
        parts.append(language.gettext("sheet “{name}”", name=place.sheet))
    if place.row:
        parts.append(language.gettext("row {number}", number=place.row))
    if place.column:
        letters = column_letters(place.column) + (f" ({place.heading})" if place.heading else "")
        parts.append(language.gettext("column {letters}", letters=letters))
    return ", ".join(parts)
