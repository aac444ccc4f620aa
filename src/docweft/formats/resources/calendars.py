"""Lists of the names of days or months. CLDR knows them, where an engine takes *Sun* for the star."""

from collections.abc import Iterator, Sequence

from docweft.formats.resources.plurals import locale_data


def _lists(locale: str) -> Iterator[list[str]]:
    """The same kinds in the same order for every locale. Weeks start on Monday or Sunday."""
    if data := locale_data(locale):
        for width in ("wide", "abbreviated"):
            yield [data.months["format"][width][month] for month in range(1, 13)]
            for first in (0, 6):
                yield [data.days["format"][width][(first + day) % 7] for day in range(7)]


def calendar_names(names: Sequence[str], source: str, target: str) -> list[str] | None:
    """The target's, if `names` are a whole week or year in the source's language."""
    if len(names) not in (7, 12):
        return None
    lowered = [name.lower() for name in names]
    both = zip(_lists(source), _lists(target), strict=False)
    return next((theirs for own, theirs in both if [name.lower() for name in own] == lowered), None)
