"""Gets a first translation of each sentence, and tries again where it is flawed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.engines.protocol import Ability, Candidate, Engine, Request, Score
from docweft.language.facts import facts
from docweft.language.sentences import cut_to_length, halves
from docweft.pipeline.preparing import Source
from docweft.pipeline.verifying import Flaws, find_mask, flaws_of, strays

_RETRY_WIDTH = 4
_LONGEST_UNCUT = 250
_DEEPEST_CUT = 2
_NUMBER = regex.compile(r"(?<![\w.,])\d+(?:[.,:/-]\d+)*(?![\w]|[.,]\d)")
_SOUND = Flaws(False, 0, 0, False)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    flaws: Flaws = _SOUND
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class _Task:
    request: Request
    masks: tuple[Span, ...]

    @property
    def mask_texts(self) -> list[str]:
        return [mask.of(self.request.text) for mask in self.masks]


class Drafter:
    def __init__(self, engine: Engine, languages: LanguagePair) -> None:
        self._engine, self._languages = engine, languages

    def draft(self, sources: Sequence[Source]) -> list[Draft]:
        """A sentence that no retry can translate stays as it is, with its `flaws.unusable` set."""
        drafts = self._drafted(list(map(self._task, sources)), _DEEPEST_CUT)
        return [
            Draft(source.text, draft.flaws) if draft.flaws.unusable else draft
            for source, draft in zip(sources, drafts, strict=True)
        ]

    def in_pieces(self, sources: Sequence[Source]) -> list[Draft]:
        """Translated clause by clause, which leaves an engine nothing to skip."""
        tasks = list(map(self._task, sources))
        replies = self._by_clause(tasks, 1)
        return [
            self._best(task, reply or [Candidate("")]) for task, reply in zip(tasks, replies, strict=True)
        ]

    def _task(self, source: Source) -> _Task:
        suggestions = source.suggestions if Ability.SUGGESTIONS in self._engine.abilities else ()
        return _Task(Request(source.text, suggestions), source.masks)

    def _drafted(self, tasks: list[_Task], depth: int) -> list[Draft]:
        drafts = {task: Draft(task.request.text) for task in tasks}
        waiting = [task for task in drafts if _has_words(task)]
        for task, reply in zip(
            waiting, self._engine.translate([task.request for task in waiting]), strict=True
        ):
            drafts[task] = self._best(task, reply)
        for retry in (self._widely, self._with_other_masks, lambda flawed: self._by_clause(flawed, depth)):
            waiting = [task for task in waiting if any(drafts[task].flaws)]
            for task, reply in zip(waiting, retry(waiting), strict=True):
                if reply and (other := self._best(task, reply)).flaws < drafts[task].flaws:
                    if not strays(task.request.text, other.text, drafts[task].text):
                        drafts[task] = other
        return [drafts[task] for task in tasks]

    def _best(self, task: _Task, candidates: list[Candidate]) -> Draft:
        source, masks = task.request.text, task.mask_texts
        drafts = [
            Draft(one.text, flaws_of(source, masks, one, self._languages), one.score) for one in candidates
        ]
        return min(drafts, key=lambda draft: draft.flaws)

    def _widely(self, tasks: list[_Task]) -> list[list[Candidate]]:
        if Ability.N_BEST not in self._engine.abilities:
            return [[] for _ in tasks]
        return self._engine.translate([task.request for task in tasks], _RETRY_WIDTH)

    def _with_other_masks(self, tasks: list[_Task]) -> list[list[Candidate]]:
        """Masks that look like names, and masks on numbers too."""
        swaps = [{} if task.request.suggestions else _other_masks(task) for task in tasks]
        requests = [
            Request(apply_edits(task.request.text, [Edit(span, mask) for mask, span in swap.items()]))
            for task, swap in zip(tasks, swaps, strict=True)
            if swap
        ]
        replies = iter(self._engine.translate(requests))
        return [
            _swapped_back(next(replies)[0], task.request.text, swap, self._languages) if swap else []
            for task, swap in zip(tasks, swaps, strict=True)
        ]

    def _by_clause(self, tasks: list[_Task], depth: int) -> list[list[Candidate]]:
        clauses = [_clauses(task) if depth else [] for task in tasks]
        pieces = [clause for task in clauses for clause in task]
        drafts = iter(self._drafted(pieces, depth - 1) if pieces else ())
        return [[_rejoined(task, [next(drafts) for _ in task])] if task else [] for task in clauses]


def _has_words(task: _Task) -> bool:
    return any(map(str.isalpha, apply_edits(task.request.text, [Edit(mask, "") for mask in task.masks])))


def _other_masks(task: _Task) -> dict[str, Span]:
    spans = sorted([*task.masks, *(Span(*number.span()) for number in _NUMBER.finditer(task.request.text))])
    names = [f"ZX{letter}" for letter in "ABCDEFGHJKLMNPRSTUVW" if f"ZX{letter}" not in task.request.text]
    return dict(zip(names, spans, strict=False))


def _swapped_back(
    candidate: Candidate, source: str, swap: dict[str, Span], languages: LanguagePair
) -> list[Candidate]:
    places = {mask: find_mask(mask, candidate.text) for mask in swap}
    if any(len(found) != 1 for found in places.values()):
        return []
    edits = [Edit(places[mask][0], _localised(span.of(source), languages)) for mask, span in swap.items()]
    return [Candidate(apply_edits(candidate.text, edits), candidate.complete)]


def _localised(number: str, languages: LanguagePair) -> str:
    """A copied 1,400 would read as 1.4 in German."""
    source, target = (facts(one).get("numbers", {}).get("decimal_marks", "")[:1] for one in languages)
    grouping = "." if source == "," else ","
    is_quantity = regex.fullmatch(rf"\d+(?:[{grouping}]\d{{3}})*(?:[{source or '.'}]\d+)?", number)
    if not (source and target and source != target and is_quantity):
        return number
    return number.translate(
        {ord(source): target, ord(grouping): "," if target == "." else "\N{NO-BREAK SPACE}"}
    )


def _clauses(task: _Task) -> list[_Task]:
    text = task.request.text
    unbroken = [*task.masks, *(suggestion.span for suggestion in task.request.suggestions)]
    inside = {offset for span in unbroken for offset in range(span.start + 1, span.end)}
    spans = halves(text, inside)
    if not spans and len(text) > _LONGEST_UNCUT:
        spans = list(cut_to_length(text, Span(0, len(text)), len(text) * 2 // 3, inside))
    return [
        _Task(
            Request(
                span.of(text),
                tuple(
                    replace(suggestion, span=suggestion.span.shifted(-span.start))
                    for suggestion in task.request.suggestions
                    if span.contains(suggestion.span)
                ),
            ),
            tuple(mask.shifted(-span.start) for mask in task.masks if span.contains(mask)),
        )
        for span in spans
    ]


def _rejoined(clauses: list[_Task], drafts: list[Draft]) -> Candidate:
    """An engine makes a sentence of each clause: take back its full stop and its capital."""
    pieces = []
    for number, (clause, draft) in enumerate(zip(clauses, drafts, strict=True)):
        source, text = clause.request.text, draft.text
        if draft.flaws.unusable:
            return Candidate("", complete=False)
        if number < len(clauses) - 1 and source[-1] not in ".!?":
            text = text.rstrip(".,") + ("," if source[-1] == "," else "")
        first = text.partition(" ")[0]
        # Short words are function words; a long one may be a name or a German noun.
        if number and source[0].islower() and len(first) <= 4 and first.istitle() and first not in source:
            text = text[0].lower() + text[1:]
        pieces.append(text)
    return Candidate(" ".join(pieces), not any(draft.flaws.incomplete for draft in drafts))
