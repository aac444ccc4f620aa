"""Finds a table's header, and which of its columns hold what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary.headers import Title, title_of
from docweft.formats.glossary.values import answer_of, is_word_class
from docweft.formats.spreadsheet import Row
from docweft.formats.tags import closest, primary, serves

_ROWS_ABOVE_HEADER = 30
_SAMPLED_ROWS = 200


class NoGlossaryError(InputError):
    """The table may be something else, or for other languages; a workbook's other sheets can still serve."""


@dataclass(frozen=True)
class Columns:
    sources: list[int]
    targets: list[int]
    header: Row | None = None
    roles: dict[int, str | None] = field(default_factory=dict)
    """Of the other columns that have a title."""
    names_target: bool = False
    """Whether the header says which language the translations are in."""

    def having(self, role: str) -> list[int]:
        return [index for index, own in self.roles.items() if own == role]

    def __str__(self) -> str:
        names = [
            f"“{self.header.cells[i]}”" if self.header else str(i + 1) for i in self.sources + self.targets
        ]
        return f"columns {', '.join(names[:-1])} and {names[-1]}"


def columns_of(rows: Sequence[Row], place: str, languages: LanguagePair) -> Columns:
    """`rows` have two cells or more."""
    for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        # Rows above a header are titles and notes; far below rows as wide as itself, this is an entry.
        follows_entries = sum(above.width >= row.width for above in rows[:index]) > 3
        may_be_header = not follows_entries or rows[index - 1].line < row.line - 1
        if may_be_header and (columns := headed(row, rows[index + 1 :][:_SAMPLED_ROWS], place, languages)):
            return columns
    entries = [row for row in rows if not row.cells[0].endswith(":")] or rows
    for row in (entries[0], max(entries[:_ROWS_ABOVE_HEADER], key=lambda row: row.width)):
        _refuse_other_header(row, place, languages)
    return _unheaded(entries, place)


def headed(header: Row, below: Sequence[Row], place: str, languages: LanguagePair) -> Columns | None:
    """None unless the row titles a column of terms and one of their translations."""
    titles = [title_of(cell, languages) for cell in header.cells]
    if sum(map(any, titles)) < 2:
        return None
    titles = [
        _by_content(title, header.cells[at], [row.cell(at) for row in below if row.cell(at)], languages)
        for at, title in enumerate(titles)
    ]
    sources, targets = (
        [at for at, title in enumerate(titles) if title.kind == language]
        or [at for at, title in enumerate(titles) if title.kind == role]
        for language, role in zip(languages, ("source", "target"), strict=True)
    )
    if not sources or not targets:
        return None
    if offered := {at: locale for at in targets if (locale := titles[at].locale)}:
        names = {locale: f"“{header.cells[at]}”" for at, locale in offered.items()}
        chosen = chosen_locale(names, f"{place}, line {header.line}", "column", languages)
        targets = [at for at in targets if offered[at] == chosen]
    roles = {
        at: title.role if not title.locale or serves(title.locale, languages.target_locale) else "other"
        for at, title in enumerate(titles)
        if header.cells[at] and at not in sources + targets
    }
    # A column of another language is no note on this one.
    roles |= {at: "other" for at in roles if titles[at].locale and not roles[at]}
    return Columns(sources, targets, header, roles, bool(offered) or "target language" in roles.values())


def chosen_locale(names: dict[str, str], place: str, thing: str, languages: LanguagePair) -> str:
    """The one of some locales that the job's target asks for. `names` has what the file calls each."""
    wanted, best = languages.target_locale, closest(languages.target_locale, names)
    if len(best) > 1:
        listed = " and ".join(names[locale] for locale in best)
        raise InputError(f"{place}: {listed} are both {wanted}; choose one, as with --to {best[0]}")
    if not best:
        raise NoGlossaryError(f"{place}: no {thing} for {wanted}, only {', '.join(names.values())}")
    return best[0]


def _by_content(title: Title, text: str, cells: list[str], languages: LanguagePair) -> Title:
    """`Approved` may hold translations or ticks, and `Target language` translations or tags."""
    if not cells or title.role not in ("source", "target", None):
        return title
    if re.search(r"(?i)approv|accept|prefer", text) and all(answer_of(cell) is not None for cell in cells):
        return Title("approval" if "prefer" not in text.lower() else "other")
    if re.search(r"(?i)lang|locale|sprache|idioma", text) and not title.locale:
        named = [title_of(cell, languages) for cell in set(cells)]
        if all(each.locale and not each.role for each in named):
            return Title(f"{title.role or 'target'} language")
    return Title("id") if any(title) and all(map(str.isdigit, cells)) and len(cells) > 1 else title


def _refuse_other_header(row: Row, place: str, languages: LanguagePair) -> None:
    """Read as an entry, a header would leave its columns to be guessed."""
    cells = [cell for cell in row.cells if cell]
    kinds = [title_of(cell, languages).kind for cell in cells]
    known = set(filter(None, kinds))
    is_half_known = kinds[0] != kinds[1] and (len(cells) > 2 or not known.isdisjoint(languages))
    if kinds[0] == kinds[1] is not None or not (len(known) > 1 or is_half_known):
        return
    sides = zip(languages, ("source", "target"), strict=True)
    lacking = next((code for code, role in sides if known.isdisjoint((code, role))), languages.target)
    if len(named := sorted(each for each in known if each == primary(each) and each != "id")) > 1:
        raise NoGlossaryError(
            f"{place}, line {row.line}: no column for {lacking}, only for {', '.join(named)}"
        )
    raise NoGlossaryError(
        f"{place}, line {row.line}: cannot tell which of the columns “{'”, “'.join(cells[:8])}” "
        f"is in {lacking}; title the terms {languages.source} and their translations {languages.target}"
    )


def _unheaded(rows: Sequence[Row], place: str) -> Columns:
    """The first two columns that are in use, after one that numbers the rows."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    body = rows[1:] or rows  # the first may be a header of unknown words

    def column(rank: int) -> list[str]:
        return [row.cell(used[rank]) for row in body if row.cell(used[rank])]

    if (
        len(used) > 2
        and len(rows) > 1
        and all(re.fullmatch(r"[A-Za-z]{0,6}[-_]?[\d.]+", one) for one in column(0))
    ):
        used = used[1:]
    for holds, test in (("numbers", str.isdigit), ("word classes", is_word_class)):
        if (len(rows) > 2 or len(used) > 2) and column(1) and all(map(test, column(1))):
            raise NoGlossaryError(
                f"{place}, line {body[0].line}: column {used[1] + 1} holds {holds} (“{column(1)[0]}”), not "
                "translations; title the columns source and target"
            )
    return Columns([used[0]], [used[1]])
