"""Translations with all that the decoder knows of them, and Moses's ways to write that down."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from docweft.engines.phrase.phrases import Phrases
from docweft.errors import InputError
from docweft.search.problem import State

_TRACED_PHRASE = re.compile(r"(.*?)\|(\d+)-(\d+)\|(?: |$)")


@dataclass(frozen=True)
class Derivation:
    """One translation of a sentence."""

    text: str
    score: float
    values: dict[str, float]
    """Of the features that score a sentence on its own."""
    phrases: Phrases
    sentence: int
    options: Sequence[int]

    @property
    def words(self) -> list[str]:
        return self.phrases.translation(self.options)

    @property
    def alignment(self) -> list[tuple[int, int]]:
        """Pairs of a source token's position and a target token's."""
        return self.phrases.alignment(self.options)

    @property
    def trace(self) -> str:
        return trace_of(self.phrases, self.options)

    def n_best_line(self, number: int) -> str:
        """As Moses writes it: `0 ||| la casa ||| LM0= -9.1 TM0= -1.2 -0.4 ||| -5.3 ||| 0-0 1-1`."""
        groups: dict[str, list[str]] = {}
        for name, value in self.values.items():
            groups.setdefault(re.sub(r"_\d+$", "", name), []).append(f"{value + 0:.7g}")
        values = " ".join(f"{name}= {' '.join(group)}" for name, group in groups.items())
        return f"{number} ||| {self.text} ||| {values} ||| {self.score:.7g} ||| {links_text(self.alignment)}"


def links_text(alignment: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"{source}-{target}" for source, target in alignment)


def trace_of(phrases: Phrases, row: Sequence[int]) -> str:
    """Each phrase with the first and last source position that it covers: `la casa |0-1| roja |2-2|`."""
    starts, ends = phrases.options.start, phrases.options.end
    return " ".join(" ".join([*phrases.target(one), f"|{starts[one]}-{ends[one] - 1}|"]) for one in row)


def state_of(phrases: Phrases, traces: Sequence[str]) -> State:
    """The state that one trace a sentence stands for."""
    if len(traces) != len(phrases.tokens):
        raise InputError(f"there are {len(traces)} saved translations for {len(phrases.tokens)} sentences")
    return [
        [_option(phrases, sentence, *found) for found in _TRACED_PHRASE.findall(trace.strip())]
        for sentence, trace in enumerate(traces)
    ]


def _option(phrases: Phrases, sentence: int, text: str, first: str, last: str) -> int:
    own, options = phrases.options_within(sentence), phrases.options
    for option in own[(options.start[own] == int(first)) & (options.end[own] == int(last) + 1)].tolist():
        if " ".join(phrases.target(option)) == text.strip():
            return option
    raise InputError(
        f"the saved phrase '{text}|{first}-{last}|' is no option for '{phrases.texts[sentence]}'"
    )
