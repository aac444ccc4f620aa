"""The syntaxes with arguments in braces: Python's `format`, Java's MessageFormat, and ICU's."""

import re
from collections.abc import Iterator
from itertools import count

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder, broken

_PYTHON = re.compile(
    r"(?P<escape>\{\{|\}\})"
    r"|\{(?P<name>\w*+(?:\.\w++|\[[^\[\]{}]*+\])*+)(?P<type>(?:![rsa])?(?::(?:[^{}]|\{[^{}]*+\})*+)?)\}"
    r"|[{}]"
)
_GETTEXTS_FIELD = re.compile(
    r"\{\w+(?:\.\w+|\[\w+\])*(?::(?:\{\w+\}|(?:.?[<>=^])?[-+ ]?#?\d*(?:\.\d*)?[bcdoxXneEfFgG%]?))?\}",
    re.ASCII,
)
_JAVA = re.compile(
    r"(?P<apostrophe>'')|(?P<quoted>'(?:[^']|'')*+'?)"
    r"|\{(?P<name>\d{1,9})(?:,(?P<type>number|date|time)(?:,[^{}]*+)?)?\}"
    r"|(?P<choice>\{(?P<chooser>\d{1,9}),choice,[^#<≤{}|]++[#<≤])|(?P<next>\|[^#<≤{}|]++[#<≤])|[{}]"
)
_SELECTOR = r"\s*+(?P<branch>=\d++(?:\.\d+)?|[\w-]++)\s*+\{"
_ICU = re.compile(
    r"(?P<apostrophe>'')|(?P<quoted>'[{}](?:[^']|'')*+'?)"
    r"|\{\s*+(?P<name>\w++)\s*+(?:,\s*+(?P<type>\w++)\s*+)?(?P<rest>[,}])|[{}#]"
)
_ICU_FIRST = re.compile(rf"(?:\s*+offset:\s*+\d++)?{_SELECTOR}")
_ICU_AFTER_BRANCH = re.compile(rf"\}}(?:\s*+\}}|{_SELECTOR})")
_ICU_STYLE = re.compile(r"[^{}]*+\}")
_ICU_SIMPLE = ("number", "date", "time", "spellout", "ordinal", "duration")
_ICU_CHOICES = ("plural", "selectordinal", "select")
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")


def parse_python_braces(text: str) -> Iterator[Placeholder]:
    positions, styles = count(), set()
    for match in _PYTHON.finditer(text):
        span, name = Span(*match.span()), match["name"]
        if match["escape"]:
            yield Placeholder(span, "escape")
        elif name is None:
            yield broken(span, f"a lone {match[0]} must be written {match[0] * 2}")
        else:
            is_unnamed = name[:1] in ("", ".", "[")
            name = f"{next(positions)}{name}" if is_unnamed else name
            yield Placeholder(span, "variable", name, match["type"], is_unnamed=is_unnamed)
            if is_unnamed or name[0].isdigit():
                styles.add(is_unnamed)
                if len(styles) > 1:
                    yield broken(span, "either all arguments have a number, or none")


def gettext_reads(text: str) -> bool:
    """gettext knows a part of Python's syntax, and does not check the strings that use more."""
    fields = (match for match in _PYTHON.finditer(text) if match["name"] is not None)
    return all(_GETTEXTS_FIELD.fullmatch(field[0]) for field in fields)


def gettext_overlooks(problem: Placeholder) -> bool:
    """Python fails on a lone }, but gettext does not."""
    return problem.kind == "broken" and problem.name.startswith("a lone }")


def parse_java(text: str) -> Iterator[Placeholder]:
    choices: list[Placeholder] = []
    for match in _JAVA.finditer(text):
        span = Span(*match.span())
        if match["apostrophe"]:
            yield Placeholder(span, "escape", "'")
        elif match["quoted"]:
            yield Placeholder(span, "escape", type="quoted")
        elif match["name"]:
            type = {"time": "date"}.get(match["type"], match["type"] or "")
            yield Placeholder(span, "variable", str(int(match["name"])), type)
        elif match["choice"]:
            choices.append(Placeholder(span, "choice", str(int(match["chooser"])), "number", "open"))
            yield choices[-1]
        elif choices and match[0] != "{":
            is_last = match[0] == "}"
            yield (choices.pop() if is_last else choices[-1])._replace(
                span=span, role="close" if is_last else "next"
            )
        elif not match["next"]:
            yield broken(span, f"a {match[0]} that is no argument's must be written '{match[0]}'")
    yield from (broken(choice.span, "the choice is not closed") for choice in choices[:1])


def parse_icu(text: str) -> Iterator[Placeholder]:
    """Stops at the first thing that is broken, as all that follows is then in doubt."""
    choices: list[tuple[Placeholder, set[str]]] = []
    position = plurals = 0
    while match := _ICU.search(text, position):
        found: Placeholder | None = None
        span = Span(*match.span())
        if match["apostrophe"]:
            found = Placeholder(span, "escape", "'")
        elif match["quoted"]:
            found = Placeholder(span, "escape", type="quoted")
        elif match["name"]:
            found = _icu_argument(match, text)
        elif match[0] == "{":
            found = broken(span, "a { must start an argument such as {name}")
        elif match[0] == "#":
            found = Placeholder(span, "count") if plurals else None
        elif choices:
            found = _icu_branch_end(choices[-1][0], text, span)
        position = (found.span if found else span).end
        if found and found.kind == "choice":
            if found.role == "open":
                choices.append((found, set()))
            plurals += (found.type != "select") * ((found.role == "open") - (found.role == "close"))
            found = _icu_checked(found, (choices.pop() if found.role == "close" else choices[-1])[1])
        if found:
            yield found
            if found.kind == "broken":
                return
    yield from (broken(choice.span, f"the {choice.type} is not closed") for choice, _ in choices[:1])


def _icu_argument(match: re.Match[str], text: str) -> Placeholder:
    name, type, goes_on = match["name"], match["type"] or "", match["rest"] == ","
    if type in _ICU_CHOICES:
        if first := goes_on and _ICU_FIRST.match(text, match.end()):
            return Placeholder(
                Span(match.start(), first.end()), "choice", name, type, "open", first["branch"]
            )
        return broken(match.span(), f"the {type} has no branch")
    if type and type not in _ICU_SIMPLE:
        return broken(
            match.span("type"), f"“{type}” is no keyword; ICU's, such as plural, are not translated"
        )
    style = _ICU_STYLE.match(text, match.end()) if goes_on else None
    if goes_on and not (style and type):
        return broken(match.span(), f"the argument {name} is not closed")
    return Placeholder(Span(match.start(), (style or match).end()), "variable", name, type)


def _icu_branch_end(choice: Placeholder, text: str, brace: Span) -> Placeholder:
    if not (after := _ICU_AFTER_BRANCH.match(text, brace.start)):
        return broken(brace, f"another branch or the }} that ends the {choice.type} must follow here")
    branch = after["branch"] or ""
    return choice._replace(span=Span(*after.span()), role="next" if branch else "close", branch=branch)


def _icu_checked(piece: Placeholder, branches: set[str]) -> Placeholder:
    if piece.role == "close":
        return piece if "other" in branches else broken(piece.span, f"the {piece.type} has no “other” branch")
    if piece.branch in branches:
        return broken(piece.span, f"the branch “{piece.branch}” occurs twice")
    if piece.type != "select" and piece.branch[0] != "=" and piece.branch not in _CATEGORIES:
        return broken(piece.span, f"“{piece.branch}” is none of {', '.join(_CATEGORIES)}")
    branches.add(piece.branch)
    return piece
