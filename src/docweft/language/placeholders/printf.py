"""printf's dialects, read as gettext reads them: which arguments a string takes, and of which types."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder, broken

_NUMBER = r"(?:(?P<number>\d{1,9})\$)?"
_STARRED = r"(?:(?P<width>\*(?:\d{1,9}\$)?)|\d*+)(?:\.(?:(?P<precision>\*(?:\d{1,9}\$)?)|\d*+))?"
_C = (
    rf"%{_NUMBER}[-+ #0'I]*+{_STARRED}"
    r"(?:<PRI(?P<macro>[diouxX])(?P<bits>MAX|PTR|(?:LEAST|FAST)?(?:8|16|32|64))>"
    r"|(?P<size>[hlLqjzZt]*+)(?P<letter>[%mcCsSdiuoxXeEfFgGaApn{}]))"
)
_TIME = "[tT][HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc]"
_JAVA_FLAGS = (
    r"(?=n)|-*+(?!0)\d*+(?=[%cCtT])|[-#]*+(?!0)\d*+(?:\.\d++)?(?=[bBhHsS])"
    r"|[-#+ 0,(]*+\d*+(?:(?=[doxX])|(?:\.\d++)?(?=[eEfgGaA]))"
)


def _by_letter(**letters: str) -> Callable[[re.Match[str]], str]:
    types = {letter: name for name, some in letters.items() for letter in some}
    return lambda match: types.get(match["letter"][0], "")


_c_letter = _by_letter(
    integer="di", unsigned="uoxX", float="eEfFgGaA", character="cC", string="sS", pointer="p", count="n",
    object="@",
)  # fmt: skip
_python_letter = _by_letter(integer="diuoxX", float="eEfgG", character="c", string="sr")


def _c_type(match: re.Match[str]) -> str:
    if match["macro"]:
        bits = "j" if match["bits"] == "MAX" else match["bits"]
        return f"{'integer' if match['macro'] in 'di' else 'unsigned'} {bits}"
    size, name = "", _c_letter(match)
    for letter in match["size"]:
        is_doubled = letter in "hl" and size[:1] == letter
        size = letter * 2 if is_doubled else {"L": "ll", "q": "ll", "Z": "z"}.get(letter, letter)
    if name in ("character", "string"):
        size = "wide" * (size[:1] == "l" or match["letter"].isupper())
    elif name not in ("integer", "unsigned", "count") and (name, size) != ("float", "ll"):
        size = ""
    return f"{name} {size}".strip()


def _python_type(match: re.Match[str]) -> str:
    if match["name"] is not None and match["letter"] == "%":
        return "nothing"
    name = _python_letter(match)
    return "anything" if name == "string" and match["zero"] else name


@dataclass(frozen=True)
class _Dialect:
    directive: re.Pattern[str]
    type_of: Callable[[re.Match[str]], str]
    """Empty for a directive that takes no argument."""
    may_mix: bool = False
    """Whether some arguments may be numbered or named, and others not."""
    may_skip: bool = True


_DIALECTS = {
    "c": _Dialect(re.compile(_C.replace("{}", "")), _c_type, may_skip=False),
    "objc": _Dialect(re.compile(_C.replace("{}", "@")), _c_type, may_skip=False),
    "python": _Dialect(
        re.compile(
            r"%(?:\((?P<name>(?:[^()]|\([^()]{0,80}\)){0,200})\))?[-+ #0]*+(?:(?P<width>\*)|\d*+)"
            r"(?:\.(?:(?P<precision>\*)|(?P<zero>0++(?!\d))|\d*+))?[hlL]?(?P<letter>[%csrdiuoxXeEfgG])"
        ),
        _python_type,
    ),
    "php": _Dialect(
        re.compile(rf"%(?:%|{_NUMBER}(?:[-0 ]|'.)*+\d*+(?:\.\d++)?l?(?P<letter>[bduoxXefcs]))"),
        _by_letter(integer="bduoxX", float="ef", character="c", string="s"),
        may_mix=True,
    ),
    "java-printf": _Dialect(
        re.compile(
            rf"%(?:(?P<again><)|{_NUMBER})(?:{_JAVA_FLAGS})(?P<letter>[%nbBhHsScCdoxXeEfgGaA]|{_TIME})"
        ),
        _by_letter(general="bBhHsS", character="cC", integer="doxX", float="eEfgGaA", time="tT"),
        may_mix=True,
    ),
    "javascript": _Dialect(
        re.compile(rf"%{_NUMBER}[-+ 0I]*+\d*+(?:\.\d*+)?(?P<letter>[%csbdoxXfj])"),
        _by_letter(character="c", string="s", integer="bdoxX", float="f", json="j"),
    ),
}
DIALECTS = tuple(_DIALECTS)
_START = re.compile(r"%[^\s%]{0,12}")


def parse_printf(text: str, dialect: str) -> Iterator[Placeholder]:
    """A variable for each argument, so `%*d` gives two. Those without a name are named by position."""
    rules = _DIALECTS[dialect]
    arguments: dict[str, Placeholder] = {}
    styles: set[bool] = set()
    position, unnamed, name = 0, 0, ""
    while start := _START.search(text, position):
        match = rules.directive.match(text, start.start())
        if not match:
            reason = "a lone % must be written %%" if start[0] == "%" else f"{start[0]} is no valid directive"
            yield broken(start.span(), reason)
            position = start.start() + 1
            continue
        span, position, fields = Span(*match.span()), match.end(), match.groupdict()
        if not (type := "" if match[0] == "%%" else rules.type_of(match)):
            yield Placeholder(span, "escape", "%" if match[0] == "%%" else "")
        stars = [
            (star[1:-1] or None, "integer") for key in ("width", "precision") if (star := fields.get(key))
        ]
        own = name or "0" if fields.get("again") else fields.get("number") or fields.get("name")
        if own and fields.get("number") and not int(own) and not type:
            yield broken(span, "arguments are numbered from 1")
        for given, its_type in [*stars, *[(own, type)] * bool(type)]:
            unnamed += given is None
            name = str(unnamed) if given is None else given if fields.get("name") else given.lstrip("0")
            styles.add(given is None)
            argument = Placeholder(span, "variable", name, its_type, is_unnamed=given is None)
            yield argument
            if not name and "name" not in fields:
                yield broken(span, "arguments are numbered from 1")
            elif len(styles) > 1 and not rules.may_mix:
                yield broken(span, "either all arguments have a number or a name, or none")
            elif its_type != "anything" and arguments.setdefault(name, argument).type != its_type:
                yield broken(span, f"{match[0]} uses an argument as another type than before")
    skipped = [number for number in range(1, len(arguments) + 1) if str(number) not in arguments]
    if skipped and not rules.may_skip and len(styles) == 1:
        yield broken(Span(0, len(text)), f"argument {skipped[0]} is left out, but a later one is used")
