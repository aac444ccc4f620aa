"""Whether a translation is valid in its source's syntax, and takes the same arguments."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.discourse.placeholders.restoring import changed, damaged_copy, likest, missing, surplus
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.language.cldr import writes_percent_first
from docweft.language.placeholders import Placeholder
from docweft.language.placeholders.braces import gettext_overlooks, gettext_reads
from docweft.language.placeholders.ordering import is_count, numbering
from docweft.language.placeholders.printf import DIALECTS

_MOST_FAULTS = 20
_AFTER_AN_AMOUNT = regex.compile(r"(?<=(?:\d|%[\w$().]{0,40}[sdfiu])\s?)%(?![%\d(@A-Za-z]|[-.*]\w)")
_REMNANT = regex.compile(r"%(?:\(\w+\)|\d+\$)?[A-Za-z]?(?!\w)|\{\w+(?![\w}]|\s*,)")
_USAGE_LINE = regex.compile(r"(?:^|\s|\[)--?[a-z]|\[\p{Lu}+\]|\|")
_NAMED = regex.compile(r"(?P<opening>\{+ ?|%[({]|\$\{)\p{L}[\w.]*(?P<closing> ?\}+|\)[a-z])")


def argument_faults(both: SegmentPair, languages: LanguagePair) -> list[Fault]:
    if "literal" in both.syntaxes or not (both.parsed(both.target.text) or both.parsed(_general(both))):
        return []
    faults = list(islice(_Comparison(both, languages).faults(), _MOST_FAULTS))
    return (faults and _lone_percent_signs(both, languages)) or faults


def _general(both: SegmentPair) -> str:
    """Every plural form gets the arguments of the source's wording for many."""
    return (both.segment.plural and both.segment.plural.general) or both.source.text


def _lone_percent_signs(both: SegmentPair, languages: LanguagePair) -> list[Fault]:
    """A program reads "50% sur" as a directive, so one lone sign makes many faults."""
    target = both.target.text
    escapes = {each.span.start for each in both.parsed(target) if each.span.of(target) == "%%"}
    signs = [
        Span(*sign.span()) for sign in _AFTER_AN_AMOUNT.finditer(target) if sign.start() - 1 not in escapes
    ]
    dialect = next((syntax for syntax in both.syntaxes if syntax in DIALECTS), None)
    if not signs or not dialect:
        return []
    edits = [Edit(sign, "%%") for sign in signs]
    if any(_Comparison(replace(both, target=Side(apply_edits(target, edits))), languages).faults()):
        return []
    changes, sure = (
        tuple(Change(0, edit) for edit in edits),
        "gettext" in both.syntaxes or "%%" in both.source.text,
    )
    message = "a lone % must be written %%"
    return [
        Fault("placeholder", "error", message, 0, signs[0], None, (), changes, sure, rule="format-syntax")
    ]


class _Comparison:
    def __init__(self, both: SegmentPair, languages: LanguagePair) -> None:
        self._both, self._languages = both, languages
        self._general, self._target = _general(both), both.target.text
        self._given, self._found = self._arguments(self._general), self._arguments(self._target)
        self._is_compiled = "gettext" in both.syntaxes
        self._is_lenient = bool(both.segment.plural and not both.segment.plural.needs_count)
        broken = [each for each in both.parsed(self._target) if each.kind == "broken"]
        self._overlooked = [each for each in broken if self._is_compiled and gettext_overlooks(each)]
        self._broken = [each for each in broken if not (self._is_compiled and gettext_overlooks(each))]
        self._broken += (
            each._replace(kind="broken", name=f"gettext cannot read {each.span.of(self._target)}")
            for each in self._found["python-brace"]
            if self._is_compiled
            and gettext_reads(self._general)
            and not gettext_reads(each.span.of(self._target))
        )

    def _arguments(self, text: str) -> dict[str, list[Placeholder]]:
        """By syntax."""
        groups = defaultdict(list)
        found = self._both.parsed(text)
        typed = {each.name for each in found if each.type not in ("", "anything")}
        for each in found:
            # Beside {0,number}, {0} is a number too.
            if each.syntax in ("java", "python") and each.type in ("", "anything") and each.name in typed:
                continue
            if each.kind == "variable" or (each.kind == "choice" and each.role == "open"):
                groups[each.syntax].append(each)
        return groups

    def faults(self) -> Iterator[Fault]:
        lost: list[Placeholder] = []
        new: list[Placeholder] = []
        others: list[Fault] = []
        for syntax in dict.fromkeys([*self._given, *self._found]):
            own_lost, own_new = self._differences(self._given[syntax], self._found[syntax])
            lost += own_lost
            new += own_new
            if not own_new:
                others += self._order_faults(self._given[syntax], self._found[syntax])
        taken = [each.span for group in self._found.values() for each in group if each not in new[:100]]
        copies = {}
        for each in lost[:_MOST_FAULTS]:
            if each.kind == "variable" and (
                span := damaged_copy(each.span.of(self._general), self._target, taken)
            ):
                copies[each] = span
                taken.append(span)
        # A message that cannot be parsed is one fault, whatever else seems wrong in it.
        if unexplained := [
            each for each in self._broken if not any(map(each.span.overlaps, copies.values()))
        ]:
            if not copies:
                fault = self._syntax_fault(unexplained[0], self._severity(unexplained[0]))
                remnant = len(lost) == 1 and _REMNANT.match(self._target, fault.span.start)
                edits = [Edit(Span(*remnant.span()), lost[0].span.of(self._general))] if remnant else []
                yield replace(fault, changes=tuple(Change(0, edit) for edit in edits))
                return
            lost, new = list(copies), []
        new = [each for each in new if not any(map(each.span.overlaps, copies.values()))]
        is_alone = len(lost) - len(copies) == len(new) == 1
        for each in lost:
            if span := copies.get(each):
                yield self._changed(
                    each, span, sure=each.syntax != "weak" or not span.of(self._target)[1].isspace()
                )
            elif rival := likest(
                each.span.of(self._general), [one for one in new if one.syntax == each.syntax], self._target
            ):
                new.remove(rival)
                yield self._changed(each, rival.span, sure=is_alone and self._is_translated_name(each, rival))
            elif severity := self._severity_of_loss(each, lost):
                yield self._missing(each, severity)
        yield from (self._added(each) for each in new if self._is_meant_as_argument(each))
        yield from others
        yield from (self._syntax_fault(each, "warning") for each in self._overlooked[:1])

    def _differences(
        self, given: list[Placeholder], found: list[Placeholder]
    ) -> tuple[list[Placeholder], list[Placeholder]]:
        """What is lost and what is new. An argument with a name or a number may be repeated."""
        if all(each.is_unnamed for each in (*given, *found)):
            return surplus(given, found, _type_of), surplus(found, given, _type_of)
        one, other = ({self._key(each): each for each in reversed(side)} for side in (given, found))
        return sorted(one[key] for key in one.keys() - other), sorted(
            other[key] for key in other.keys() - one
        )

    def _key(self, argument: Placeholder) -> Hashable:
        is_free = argument.syntax == "icu" or (
            argument.syntax in ("java", "python-brace") and not self._is_compiled
        )
        is_python = argument.syntax == "python"  # there, %(1)s is not the first %s
        return argument.name, "" if is_free else argument.type, is_python and argument.is_unnamed

    def _severity(self, argument: Placeholder) -> Severity:
        """Where msgfmt has the say, an error is what it refuses."""
        if argument.syntax == "weak" and argument.name[0] == "{":  # {on,off} lists a command's choices
            return "note"
        is_checked = argument.syntax in self._both.syntaxes and (
            argument.syntax != "python-brace"
            or (gettext_reads(self._general) and (argument.kind == "broken" or not self._is_lenient))
        )
        return "warning" if argument.syntax == "weak" or (self._is_compiled and not is_checked) else "error"

    def _severity_of_loss(self, argument: Placeholder, lost: list[Placeholder]) -> Severity | None:
        written = argument.span.of(self._general)
        if argument.kind == "choice" and argument.syntax == "icu":  # a language may need no gender or plural
            has_count = any(each.kind == "count" for each in self._both.parsed(self._general))
            is_shown = sum(
                each.name == argument.name for each in self._given["icu"] if each.kind == "variable"
            )
            if not is_shown and not (has_count and argument.type != "select"):
                return "note"
        if argument.syntax == "numbered" and writes_percent_first(self._languages.source):
            return None
        if not self._may_be_left_out(argument):
            return self._severity(argument)
        is_fine = written not in self._both.source.text or (len(lost) == 1 and self._may_be_count(argument))
        return None if is_fine else "warning" if self._is_compiled else self._severity(argument)

    def _may_be_left_out(self, argument: Placeholder) -> bool:
        """Python and Qt want all their arguments in every plural form."""
        is_needed = (argument.syntax == "python" and argument.is_unnamed) or (
            argument.syntax == "qt" and argument.name != "n"
        )
        return self._is_lenient and not is_needed

    def _may_be_count(self, argument: Placeholder) -> bool:
        names = {each.name for group in self._given.values() for each in group}
        return len(names) == 1 or is_count(argument.span.of(self._general))

    def _in_source(self, argument: Placeholder) -> Span | None:
        """Its place in the wording that this form translates."""
        if self._general == self._both.source.text:
            return argument.span
        written = argument.span.of(self._general)
        start = self._both.source.text.find(written)
        return Span(start, start + len(written)) if start >= 0 else None

    def _syntax_fault(self, problem: Placeholder, severity: Severity) -> Fault:
        return Fault("placeholder", severity, problem.name, 0, problem.span, rule="format-syntax")

    def _changed(self, argument: Placeholder, span: Span, *, sure: bool) -> Fault:
        severity, rule = self._severity(argument), "changed-argument"
        is_read = any(each.span.overlaps(span) for each in (*self._found[argument.syntax], *self._broken))
        if self._is_compiled and not is_read and self._may_be_left_out(argument):
            severity = "warning"
        if (own := self._in_source(argument)) and argument.kind == "variable":
            return changed(self._both, own, span, severity, rule, sure=sure)
        message = f"{argument.span.of(self._general)} became {span.of(self._target)}"
        return Fault("placeholder", severity, message, 0, span, own, rule=rule)

    def _missing(self, argument: Placeholder, severity: Severity) -> Fault:
        whole = Span(0, len(self._target))
        if (own := self._in_source(argument)) and argument.kind == "variable":
            room = None
            if argument.is_unnamed:  # it must come after as many arguments as in the source
                before = self._given[argument.syntax].index(argument)
                spans = [
                    Span(0, 0),
                    *(each.span for each in self._found[argument.syntax]),
                    Span(whole.end, 0),
                ]
                before = min(before, len(spans) - 2)
                room = Span(spans[before].end, max(spans[before + 1].start, spans[before].end))
            return missing(self._both, own, severity, "missing-argument", room)
        name = argument.span.of(self._general) if argument.kind == "variable" else f"{{{argument.name}}}"
        return Fault("placeholder", severity, f"{name} is missing", 0, whole, own, rule="missing-argument")

    def _is_meant_as_argument(self, argument: Placeholder) -> bool:
        if argument.syntax in self._both.syntaxes:
            return True
        if argument.syntax == "numbered":  # Turkish writes %8 for 8%
            return bool(self._given["numbered"]) and not writes_percent_first(self._languages.target)
        is_percentage = regex.match(r"(?<=\d\s)%", self._target, pos=argument.span.start)
        return (
            argument.syntax != "weak"
            and not is_percentage
            and argument.span.of(self._target) not in ("" if argument.is_unnamed else self._both.source.text)
        )

    def _added(self, argument: Placeholder) -> Fault:
        written = argument.span.of(self._target)
        problem = (
            "occurs more often than in the source" if written in self._general else "is not in the source"
        )
        severity = self._severity(argument)
        return Fault("placeholder", severity, f"{written} {problem}", 0, argument.span, rule="added-argument")

    def _is_translated_name(self, argument: Placeholder, rival: Placeholder) -> bool:
        """{name} for {nom}: the same syntax around another name. In a usage line, that is as it should be."""
        one, other = (
            _NAMED.fullmatch(argument.span.of(self._general)),
            _NAMED.fullmatch(rival.span.of(self._target)),
        )
        is_variable = argument.syntax in self._both.syntaxes or not (
            self._is_compiled or _USAGE_LINE.search(self._general)
        )
        return bool(one and other and one.groups() == other.groups() and is_variable)

    def _order_faults(self, given: Sequence[Placeholder], found: Sequence[Placeholder]) -> Iterator[Fault]:
        for argument in found if self._is_compiled or "%%" in self._general else ():
            is_prose = argument.syntax in DIALECTS and regex.match(
                r"% \p{L}{2}", self._target, pos=argument.span.start
            )
            if is_prose and "% " not in self._general:
                message = f"the program reads “{argument.span.of(self._target)}” as an argument"
                yield Fault("placeholder", "warning", message, 0, argument.span, rule="changed-argument")
        if not all(each.is_unnamed for each in (*given, *found)) or (
            len(found) < len(given) and not self._is_lenient
        ):
            return
        for expected, actual in zip(given, found, strict=False):
            if expected.type != actual.type:
                written, wanted = actual.span.of(self._target), expected.span.of(self._general)
                message = f"{written} stands where the program fills in {wanted}"
                waiting = list(given)
                names = [waiting.pop([one.type for one in waiting].index(each.type)).name for each in found]
                edits = numbering(self._target, found, names) if len(found) == len(given) else []
                yield Fault(
                    "placeholder", self._severity(actual), message, 0, actual.span, self._in_source(expected),
                    changes=tuple(Change(0, edit) for edit in edits if actual.syntax != "python"),
                    rule="argument-order",
                )  # fmt: skip
                return


def _type_of(argument: Placeholder) -> str:
    return argument.type
