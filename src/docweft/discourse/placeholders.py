"""Variables, tags, code and addresses must reach the translation exactly as they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import regex

from docweft.discourse.neighbours import with_neighbours
from docweft.discourse.phenomenon import Bitext, Change, Fault, Phenomenon, Severity
from docweft.document import Edit, Segment, Span
from docweft.language.placeholders import Placeholder, PlaceholderKind, find_placeholders

_SEVERITIES: dict[PlaceholderKind, Severity] = {
    "variable": "error",
    "tag": "error",
    "code": "warning",
    "url": "warning",
    "email": "warning",
    "path": "warning",
    "identifier": "warning",
    "emoji": "warning",
    "entity": "note",
}
_POSITION = regex.compile(r"(?<=^%)\d+\$")
_SHOWN_ATTRIBUTE = regex.compile(r"""\b(alt|title|placeholder|label|aria-label)\s*=\s*("[^"]*"|'[^']*')""")
_PERCENTAGE = regex.compile(r"(?<=\d\s)%")
_EMOJI = regex.compile(r"\X")
_SYNTAX = "{}[]()<>`%$"


class Placeholders(Phenomenon):
    name = "placeholder"

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for sentence, pair in enumerate(bitext):
            has_code = not pair.segment or any(code.kind == "atom" for code in pair.segment.text.codes)
            atoms = (pair.source_atoms, pair.target_atoms) if has_code else ((), ())
            faults = placeholder_faults(pair.source.text, pair.target.text, sentence, *atoms)
            wider = with_neighbours(bitext, sentence) if faults and not any(atoms) else None
            if not wider or placeholder_faults(*wider):
                yield from faults
            if pair.segment and (not sentence or bitext[sentence - 1].segment is not pair.segment):
                yield from _formatting_faults(pair.segment, Span(0, len(pair.target.text)), sentence)


def _formatting_faults(segment: Segment, whole: Span, sentence: int) -> Iterator[Fault]:
    """In a bilingual file, the tags around words have the same ids on both sides."""
    if not segment.translation or not segment.translation.plain:
        return
    kept = {code.id for code in segment.translation.codes}
    ends = {code.id: code.span.start for code in segment.text.codes if code.kind == "close"}
    for code in segment.text.codes:
        if code.kind == "open" and code.id not in kept:
            words = segment.text.plain[code.span.start : ends.get(code.id)]
            yield Fault("placeholder", "warning", f"the tags around “{words}” are missing", sentence, whole)


def placeholder_faults(
    source: str,
    target: str,
    sentence: int = 0,
    source_atoms: Sequence[Span] = (),
    target_atoms: Sequence[Span] = (),
) -> list[Fault]:
    """Placeholders that were damaged, replaced, lost, added or put in an order that breaks them."""
    given, found = _placeholders(source, source_atoms), _placeholders(target, target_atoms)
    if not (given or found) or not source or not target:
        return []
    lost, new = _surplus(given, source, found, target), _surplus(found, target, given, source)
    if not lost and not new:
        return list(_order_faults(given, source, found, target, sentence))
    faults = []
    taken = [each.span for each in found if each not in new]
    for placeholder in lost:
        written, severity = placeholder.span.of(source), _SEVERITIES[placeholder.kind]
        span, sure = _what_became_of(placeholder, source, target, lost, new, taken)
        if _is_usage_word(written, source, target):
            severity = "note"
        if span is None:
            severity = "note" if _is_pronominalised(written, found, target) else severity
            whole = Span(0, len(target))
            faults.append(
                Fault("placeholder", severity, f"{written} is missing", sentence, whole, placeholder.span)
            )
            continue
        # An edit can put back a code's characters, but not its markup.
        sure &= not any(map(placeholder.span.overlaps, source_atoms)) and not any(
            map(span.overlaps, target_atoms)
        )
        taken.append(span)
        new = [each for each in new if not each.span.overlaps(span)]
        if span.of(target) != written:
            message, changes = f"{written} became {span.of(target)}", (Change(sentence, Edit(span, written)),)
            faults.append(
                Fault("placeholder", severity, message, sentence, span, placeholder.span, (), changes, sure)
            )
    distinct = {(fault.message, fault.span): fault for fault in reversed(faults)}
    return [*reversed(distinct.values()), *_added_faults(new, source, target, sentence)]


def _what_became_of(
    placeholder: Placeholder,
    source: str,
    target: str,
    lost: list[Placeholder],
    new: list[Placeholder],
    taken: list[Span],
) -> tuple[Span | None, bool]:
    """What stands for a lost placeholder in the target, and whether it is safe to put the original there."""
    written = placeholder.span.of(source)
    if damaged := _damaged_copy(written, target, taken):
        return damaged, True
    rivals = [each.span for each in new if each.kind == placeholder.kind]
    if not rivals:
        return None, False
    span = max(rivals, key=lambda rival: SequenceMatcher(None, written, rival.of(target)).ratio())
    is_alone = len(rivals) == sum(each.kind == placeholder.kind for each in lost) == 1
    return span, is_alone and _is_translated_name(written, span.of(target))


def _added_faults(new: list[Placeholder], source: str, target: str, sentence: int) -> Iterator[Fault]:
    for span, kind in new:
        written = span.of(target)
        if _PERCENTAGE.match(target, span.start) or _is_usage_word(written, source, target):
            continue
        if kind in ("variable", "tag") and (written not in source or _breaks_if_repeated(written)):
            problem = "occurs more often than in the source" if written in source else "is not in the source"
            yield Fault("placeholder", "error", f"{written} {problem}", sentence, span)


def _placeholders(text: str, atoms: Sequence[Span]) -> list[Placeholder]:
    kinds = {
        piece: kind
        for span, kind in find_placeholders(text)
        # Emoji that stand together on one side may stand apart on the other.
        for piece in (
            [Span(*one.span()) for one in _EMOJI.finditer(text, *span)] if kind == "emoji" else [span]
        )
    }
    found = [Placeholder(span, kind) for span, kind in kinds.items() if not any(map(span.overlaps, atoms))]
    return sorted(
        [*found, *(Placeholder(atom, kinds.get(atom, "code")) for atom in atoms if atom.end > atom.start)]
    )


def _key(written: str) -> str:
    """`%2$s` stands for a `%s` that has moved, and a tag's `alt` text is there to be translated."""
    return _SHOWN_ATTRIBUTE.sub(r"\1", _POSITION.sub("", written)).replace("\ufe0f", "")


def _surplus(
    own: list[Placeholder], text: str, others: list[Placeholder], other_text: str
) -> list[Placeholder]:
    """Those that the other side lacks, counting repeats."""
    is_numbered = all(
        any(_POSITION.search(each.span.of(side)) for each in placeholders)
        for placeholders, side in ((own, text), (others, other_text))
    )

    def key(written: str) -> str:
        return written if is_numbered and _POSITION.search(written) else _key(written)

    available = Counter(key(each.span.of(other_text)) for each in others)
    surplus = []
    for each in own:
        available[key(each.span.of(text))] -= 1
        if available[key(each.span.of(text))] < 0:
            surplus.append(each)
    return surplus


def _damaged_copy(written: str, target: str, taken: list[Span]) -> Span | None:
    """The same characters with spaces among them, in another case, or short of a doubled bracket."""
    pieces = []
    for run in regex.finditer(r"([{}\[\]])\1+|\S", written):
        mark = regex.escape(run[0][0])
        pieces.append(f"{mark}(?: ?{mark})*" if run[1] else mark)
    # Without its bounds, %s would be found in "50 % sind", and a.txt in a.txt.bak.
    before = r"(?<!\w)" if written[0].isalnum() else r"(?<!\d\s?)" if written[0] == "%" else ""
    after = r"(?![./]?\w)" if written[-1].isalnum() else ""
    for match in regex.finditer(before + r"\s?".join(pieces) + after, target, regex.IGNORECASE):
        if not any(map(Span(*match.span()).overlaps, taken)):
            return Span(*match.span())
    return None


def _is_translated_name(written: str, found: str) -> bool:
    """{name} for {nom}: the same syntax around another name. %d for %s is another matter."""
    syntax = [[mark for mark in text if mark in _SYNTAX] for text in (written, found)]
    return syntax[0] == syntax[1] and written[-1] in "}]" and not regex.search(r"\d", written + found)


def _breaks_if_repeated(written: str) -> bool:
    return written[0] == "<" or written == "{}" or bool(regex.fullmatch(r"%[^$(%]+", written))


def _is_usage_word(written: str, source: str, target: str) -> bool:
    """In "cp <file> <folder>" the brackets hold words to translate, not tags."""
    is_lone = regex.fullmatch(r"<[\w-]{3,}>", written) and "</" not in source
    return bool(is_lone) and source.count("<") == target.count("<") and "< " not in target


def _is_pronominalised(written: str, found: list[Placeholder], target: str) -> bool:
    """A name that the source repeats may become "it" the second time."""
    return not _breaks_if_repeated(written) and any(each.span.of(target) == written for each in found)


def _order_faults(
    given: list[Placeholder], source: str, found: list[Placeholder], target: str, sentence: int
) -> Iterator[Fault]:
    formats = [
        [each.span for each in side if regex.fullmatch(r"%[^$(%]*[a-zA-Z@]", each.span.of(text))]
        for side, text in ((given, source), (found, target))
    ]
    for expected, actual in zip(*formats, strict=False):
        if expected.of(source) != actual.of(target):
            message = f"{actual.of(target)} stands where the program fills in {expected.of(source)}"
            yield Fault("placeholder", "error", message, sentence, actual, expected)
            break
    if not _first_misnested(given, source) and (tag := _first_misnested(found, target)):
        yield Fault("placeholder", "error", f"{tag.of(target)} is out of order", sentence, tag)


def _first_misnested(placeholders: list[Placeholder], text: str) -> Span | None:
    tags = [
        (span, regex.split(r"[\s/>]", span.of(text).lstrip("</"))[0])
        for span, kind in placeholders
        if kind == "tag"
    ]
    closed = {name for span, name in tags if span.of(text).startswith("</")}
    unclosed: list[str] = []
    for span, name in tags:
        if not span.of(text).startswith("</"):
            unclosed += [name] * (name in closed)
        elif not unclosed or unclosed.pop() != name:
            return span
    return None
