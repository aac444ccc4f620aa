"""The names of the checks, by which users switch them off or give them another severity."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import cast, get_args

from docweft.discourse.phenomenon import Fault, Kind, Severity
from docweft.errors import InputError

RULES: dict[Kind, str] = {
    "placeholder": "format-syntax missing-argument added-argument changed-argument argument-order "
    "plural-branches missing-markup added-markup changed-markup markup-order changed-code "
    "end-newline accelerator catalogue stale",
    "omission": "changed-number missing-number number-format number-sign number-unit negation "
    "untranslated stray-word empty surplus dropped-words added-words unrelated",
    "term": "split-term merged-terms glossary memory varied-translation shared-translation",
    "agreement": "word-form chosen-form",
    "pronoun": "pronoun-gender person-gender supplied-subject guessed-gender cast it-class",
    "formality": "mixed-address asked-address",
    "connective": "connective-sense",
    "tense": "past-tense",
    "typography": "end-space end-punctuation doubled-word doubled-space unpaired-bracket unpaired-quote "
    "quote-style apostrophe-style punctuation-space",
    "length": "max-length reading-speed",
}
"""Each kind's rules. A kind's own name stands for all of them."""

_LEVELS = (*get_args(Severity), "off")


def check_rules(levels: Mapping[str, str]) -> None:
    names = [*get_args(Kind), *" ".join(RULES.values()).split()]
    for name, level in levels.items():
        if name not in names:
            near = get_close_matches(name, names, n=3) or names
            raise InputError(f"unknown rule {name!r}; choose from {', '.join(near)}")
        if level not in _LEVELS:
            raise InputError(f"the rule {name} cannot be {level!r}; choose from {', '.join(_LEVELS)}")


def ruled(faults: Iterable[Fault], levels: Mapping[str, str]) -> Iterator[Fault]:
    """The faults that are not switched off, at the user's severities. A rule outranks its kind."""
    for fault in faults:
        level = levels.get(fault.rule) or levels.get(fault.kind, fault.severity)
        if level != "off":
            yield fault if level == fault.severity else replace(fault, severity=cast(Severity, level))
