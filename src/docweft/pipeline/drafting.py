"""Gets a first translation of each sentence, and tries again where it is flawed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import regex

from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.engines.protocol import Ability, Candidate, Context, Engine, Request, Score
from docweft.language.locales import facts
from docweft.language.sentences import cut_to_length, halves
from docweft.pipeline.briefing import unit_notes
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.screening import Flaws, flaws_of, quoted_speech, strays
from docweft.pipeline.segments.masks import name_like_masks, unmasked
from docweft.pipeline.segments.preparing import Source

_RETRY_WIDTH = 4
_LONGEST_UNCUT = 250
_DEEPEST_CUT = 2
_NUMBER = regex.compile(r"(?<![\w.,])\d+(?:[.,:/-]\d+)*(?![\w]|[.,]\d)")
_SOUND = Flaws(False, 0, 0, False, False, False)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    flaws: Flaws = _SOUND
    score: Score | None = None


FirstPass = Callable[[list[list[Request]]], list[list[Candidate]]]
"""For each document's requests, one translation each: for an engine that drafts documents as wholes."""


class Drafter:
    def __init__(self, engine: Engine, languages: LanguagePair, first_pass: FirstPass | None = None) -> None:
        self._engine, self._languages, self._first_pass = engine, languages, first_pass
        self.reads_context = first_pass is not None
        self._takes_notes = Ability.CONTEXT in engine.abilities

    def draft(self, documents: Sequence[Sequence[Source]]) -> list[list[Draft]]:
        """A sentence that no retry can translate stays as it is, with its `flaws.unusable` set."""
        tasks = [list(map(self._task, sources)) for sources in documents]
        flat, given = [task for each in tasks for task in each], None
        if self._first_pass:
            replies = self._first_pass(tasks)
            given = [[candidate] for each in replies for candidate in each]
        drafts = [
            Draft(task.text, draft.flaws) if draft.flaws.unusable else draft
            for task, draft in zip(flat, self._drafted(flat, _DEEPEST_CUT, given), strict=True)
        ]
        return divided(drafts, documents)

    def in_pieces(self, sources: Sequence[Source]) -> list[Draft]:
        """Translated clause by clause, which leaves an engine nothing to skip.

        Not by one that takes notes: it does better to hear what is missing.
        """
        tasks = list(map(self._task, sources))
        replies = self._by_clause(tasks, 0 if self._takes_notes else 1)
        return [
            self._best(task, reply or [Candidate("")]) for task, reply in zip(tasks, replies, strict=True)
        ]

    def _task(self, source: Source) -> Request:
        suggestions = source.suggestions if Ability.SUGGESTIONS in self._engine.abilities else ()
        is_told = self.reads_context and self._takes_notes
        context = Context(notes=tuple(unit_notes(source.sentence.parts[0].segment)) if is_told else ())
        return Request(source.text, suggestions, context=context, masks=source.masks)

    def _drafted(
        self, tasks: list[Request], depth: int, given: list[list[Candidate]] | None = None
    ) -> list[Draft]:
        drafts = [Draft(task.text) for task in tasks]
        waiting = [index for index, task in enumerate(tasks) if _has_words(task)]
        replies = (
            [given[i] for i in waiting] if given else self._engine.translate([tasks[i] for i in waiting])
        )
        for index, reply in zip(waiting, replies, strict=True):
            drafts[index] = self._best(tasks[index], reply)
        by_clause = partial(self._by_clause, depth=depth)
        for retry in (self._with_another_ending, self._widely, self._with_other_masks, by_clause):
            flawed = [i for i in waiting if self._is_for_a_retry(drafts[i].flaws, retry is by_clause)]
            for index, reply in zip(flawed, retry([tasks[index] for index in flawed]), strict=True):
                old, new = drafts[index], self._best(tasks[index], reply) if reply else drafts[index]
                if new.flaws < old.flaws and not strays(tasks[index].text, new.text, old.text):
                    drafts[index] = new
        return drafts

    def _is_for_a_retry(self, flaws: Flaws, is_cut: bool) -> bool:
        if self.reads_context and self._takes_notes:  # it will be told of any other fault, all in one request
            return flaws.unusable or bool(flaws.masks_astray)
        # Only cutting the sentence helps one that is merely short.
        return any(flaws._replace(short=is_cut and flaws.short))

    def _best(self, task: Request, candidates: list[Candidate]) -> Draft:
        source, masks = task.text, [mask.of(task.text) for mask in task.masks]
        drafts = [
            Draft(one.text, flaws_of(source, masks, one, self._languages), one.score) for one in candidates
        ]
        return min(drafts, key=lambda draft: draft.flaws)

    def _with_another_ending(self, tasks: list[Request]) -> list[list[Candidate]]:
        """The translation gets the source's own ending back."""
        texts = [_ended_as_a_sentence(task.text) for task in tasks]
        requests = [replace(task, text=text) for task, text in zip(tasks, texts, strict=True) if text]
        replies = (best for best, *_ in self._engine.translate(requests))
        return [
            [_ended_like(next(replies), task.text)] if text else []
            for task, text in zip(tasks, texts, strict=True)
        ]

    def _widely(self, tasks: list[Request]) -> list[list[Candidate]]:
        if Ability.N_BEST not in self._engine.abilities:
            return [[] for _ in tasks]
        return self._engine.translate(tasks, _RETRY_WIDTH)

    def _with_other_masks(self, tasks: list[Request]) -> list[list[Candidate]]:
        """Masks that look like names, and masks on numbers too."""
        swaps = [{} if task.suggestions else _other_masks(task) for task in tasks]
        requests = [
            Request(apply_edits(task.text, [Edit(span, mask) for mask, span in swap.items()]))
            for task, swap in zip(tasks, swaps, strict=True)
            if swap
        ]
        replies = iter(self._engine.translate(requests))
        return [
            _swapped_back(next(replies)[0], task.text, swap, self._languages) if swap else []
            for task, swap in zip(tasks, swaps, strict=True)
        ]

    def _by_clause(self, tasks: list[Request], depth: int) -> list[list[Candidate]]:
        clauses = [_clauses(task, self._languages.source) if depth else [] for task in tasks]
        pieces = [clause for task in clauses for clause in task]
        drafts = iter(self._drafted(pieces, depth - 1) if pieces else ())
        return [[_rejoined(task, [next(drafts) for _ in task])] if task else [] for task in clauses]


def _has_words(task: Request) -> bool:
    return any(map(str.isalpha, apply_edits(task.text, [Edit(mask, "") for mask in task.masks])))


def _ended_as_a_sentence(text: str) -> str:
    """A heading is often copied for want of a full stop. One word with one looks like an abbreviation."""
    if regex.fullmatch(r"\w+\.", text):
        return f"{text[:-1]}!"
    return f"{text}." if " " in text and text[-1].isalnum() else ""


def _ended_like(reply: Candidate, source: str) -> Candidate:
    return Candidate(reply.text.rstrip(" !.。！") + "." * source.endswith("."), reply.complete)


def _other_masks(task: Request) -> dict[str, Span]:
    numbers = [Span(*number.span()) for number in _NUMBER.finditer(task.text)]
    spans = sorted([*task.masks, *(span for span in numbers if not any(map(span.overlaps, task.masks)))])
    return dict(zip(name_like_masks(task.text), spans, strict=False))


def _swapped_back(
    candidate: Candidate, source: str, swap: dict[str, Span], languages: LanguagePair
) -> list[Candidate]:
    words = {mask: _localised(span.of(source), languages) for mask, span in swap.items()}
    return [Candidate(text, candidate.complete)] if (text := unmasked(candidate.text, words)) else []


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


def _clauses(task: Request, language: str) -> list[Request]:
    text = task.text
    unbroken = [*task.masks, *(suggestion.span for suggestion in task.suggestions)]
    inside = {offset for span in unbroken for offset in range(span.start + 1, span.end)}
    spans = halves(text, inside) or _around_speech(text, inside)
    if not spans and len(text) > _LONGEST_UNCUT:
        spans = list(cut_to_length(text, Span(0, len(text)), len(text) * 2 // 3, inside, language))
    return [
        Request(
            span.of(text),
            tuple(
                replace(suggestion, span=suggestion.span.shifted(-span.start))
                for suggestion in task.suggestions
                if span.contains(suggestion.span)
            ),
            masks=tuple(mask.shifted(-span.start) for mask in task.masks if span.contains(mask)),
        )
        for span in spans
    ]


def _around_speech(text: str, unbroken: set[int]) -> list[Span]:
    """The first quotation, and what stands on each side of it."""
    for speech in quoted_speech(text):
        before, after = text[: speech.start], text[speech.end :]
        if unbroken.isdisjoint(speech) and before[-1:] in ("", " ") and after[:1] in ("", " "):
            spans = Span(0, len(before.rstrip())), speech, Span(len(text) - len(after.lstrip()), len(text))
            return [span for span in spans if span.start < span.end]
    return []


def _rejoined(clauses: list[Request], drafts: list[Draft]) -> Candidate:
    """An engine makes a sentence of each clause: take back its full stop and its capital."""
    pieces: list[str] = []
    for number, (clause, draft) in enumerate(zip(clauses, drafts, strict=True)):
        source, text = clause.text, draft.text
        if draft.flaws.unusable:
            return Candidate("", complete=False)
        if number < len(clauses) - 1 and source[-1] not in ".!?":
            text = text.rstrip(".,") + ("," if source[-1] == "," else "")
        if pieces and pieces[-1].endswith(","):
            text = text.lstrip(", ")
        first = text.partition(" ")[0]
        # Short words are function words; a long one may be a name or a German noun.
        if number and source[0].islower() and len(first) <= 4 and first.istitle() and first not in source:
            text = text[0].lower() + text[1:]
        pieces.append(text)
    return Candidate(" ".join(pieces), not any(draft.flaws.incomplete for draft in drafts))
