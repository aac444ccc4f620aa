"""Whether code, addresses, paths, names of options and emoji reached the translation."""

from collections.abc import Iterator
from itertools import islice

import regex

from docweft.discourse.phenomenon import Fault, Severity
from docweft.discourse.placeholders.restoring import changed, damaged_copy, likest, missing
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.document import Span
from docweft.language.placeholders import Placeholder, PlaceholderKind

_SEVERITIES: dict[PlaceholderKind, Severity] = {
    "protected": "error",
    "code": "warning",
    "url": "warning",
    "email": "warning",
    "path": "warning",
    "identifier": "warning",
    "emoji": "warning",
    "entity": "note",
}
_MOST_FAULTS = 20
_LOCALE = r"[a-z]{2}(?:[-_](?:[A-Za-z]{2}|Han[st]|419))?"
_LOCALE_IN_ADDRESS = regex.compile(
    rf"(?<=[^/])/{_LOCALE}(?=[/?# ]|$)|(?<=//){_LOCALE}\.(?=[\w-]+\.)"
    rf"|[?&](?:hl|lang|locale|language)={_LOCALE}\b"
    rf"|[._-]{_LOCALE}(?=\.(?:html?|md|pdf|php)\b)|/(?= |$)"
)
_STARTS, _ENDS = regex.compile(r"(?<![A-Za-z\d])"), regex.compile(r"(?![./]?[A-Za-z\d_])")
_EXAMPLE = regex.compile(r"(?i)example|\bfoo|\bmy\w*\.|/path/to/")


def unlocalised(address: str) -> str:
    """Without what chooses a page's language: a translator may link to /fr/ for /en/."""
    return _LOCALE_IN_ADDRESS.sub("", address) if "/" in address or "." in address else address


def literal_faults(both: SegmentPair) -> Iterator[Fault]:
    source, target = both.source.text, both.target.text
    if not (given := _literals(both, both.source)):
        return
    found = _literals(both, both.target)
    wanted, kept = ({_key(each): each for each in reversed(side)} for side in (given, found))
    lost = [each for key, each in reversed(wanted.items()) if key not in kept and not _is_there(each, both)]
    new = [each for key, each in kept.items() if key not in wanted]
    taken = [each.span for key, each in kept.items() if key in wanted]
    for literal in islice(lost, _MOST_FAULTS):
        written, severity = literal.span.of(source), _severity(literal)
        if span := damaged_copy(written, target, taken):
            is_torn = (
                literal.kind in ("url", "email", "protected") and span.of(target).replace(" ", "") == written
            )
            is_recased = span.of(target).lower() == written.lower() and literal.kind not in (
                "code",
                "protected",
            )
            yield changed(
                both, literal.span, span, "note" if is_recased else severity, "changed-code", sure=is_torn
            )
        elif rival := likest(written, [each for each in new if each.kind == literal.kind], target):
            new.remove(rival)
            severity = "note" if _may_be_adapted(literal, rival) else severity
            yield changed(both, literal.span, rival.span, severity, "changed-code", sure=False)
        else:
            yield missing(both, literal.span, severity, "changed-code")


def _literals(both: SegmentPair, side: Side) -> list[Placeholder]:
    parsed = both.parsed(side.text)
    known = {each.span for each in parsed}
    found = [Placeholder(atom, "code", atom.of(side.text)) for atom in side.atoms if atom not in known]
    for each in parsed:
        if each.kind == "emoji" and each.name[0] != ":":  # those that stand together may come to stand apart
            pieces = regex.finditer(r"\X", side.text, pos=each.span.start, endpos=each.span.end)
            found += (Placeholder(Span(*one.span()), "emoji", one[0].replace("\ufe0f", "")) for one in pieces)
        elif each.kind in _SEVERITIES and not any(
            a.overlaps(each.span) and a != each.span for a in side.atoms
        ):
            found.append(each)
    return sorted(found)


def _key(literal: Placeholder) -> str:
    return unlocalised(literal.name) if literal.kind in ("url", "path") else literal.name


def _is_there(literal: Placeholder, both: SegmentPair) -> bool:
    """It may have other quotation marks or a suffix, and so not have been found as a whole."""
    if any(map(literal.span.overlaps, both.source.atoms)):
        return False
    written, target = literal.name.strip("`").removesuffix("()") or literal.name, both.target.text
    start = target.find(written)
    return start >= 0 and bool(_STARTS.match(target, start) and _ENDS.match(target, start + len(written)))


def _severity(literal: Placeholder) -> Severity:
    """INPUT_FILE in a usage line is translated, and so are made-up addresses."""
    is_stand_in = (literal.kind == "identifier" and literal.name.isupper()) or _EXAMPLE.search(literal.name)
    return "note" if is_stand_in and literal.kind != "protected" else _SEVERITIES[literal.kind]


def _may_be_adapted(literal: Placeholder, rival: Placeholder) -> bool:
    """A page on the same site in another language has another title, as in an encyclopaedia."""
    sites = [regex.match(r"[^/]*(?://[^/]*)?", unlocalised(each.name)) for each in (literal, rival)]
    locales = [_LOCALE_IN_ADDRESS.findall(each.name.rstrip("/")) for each in (literal, rival)]
    is_same_site = bool(sites[0] and sites[1] and sites[0][0] == sites[1][0])
    return literal.kind == "url" and is_same_site and locales[0] != locales[1]
