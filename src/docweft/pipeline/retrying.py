"""Has the engine write a sentence anew, where no edit mends it. Its replies are only more candidates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docweft.discourse.phenomenon import Bitext, Candidate, Change, Fault
from docweft.discourse.terms.requirements import honours
from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.edits import edits_between
from docweft.engines import protocol
from docweft.engines.protocol import Ability, Engine, Request, Suggestion
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.annotating import masks_of
from docweft.pipeline.briefing import context_of, unit_notes
from docweft.pipeline.choosing import compatible, edits_by_sentence
from docweft.pipeline.screening import flaws_of, strays
from docweft.pipeline.segments.masks import name_like_masks, unmasked

Afresh = Callable[[Sequence[Pair]], list[str]]
"""Translates sentences in a way that leaves nothing out. An empty text is a failure."""

_MANY_WORDS = 12


@dataclass(eq=False)
class Retry:
    """A sentence, what is wrong with it, and the other wordings that have been found."""

    bitext: Bitext
    sentence: int
    faults: list[Fault] = field(default_factory=list)
    required: list[Candidate] = field(default_factory=list)
    """The best way to put in each rendering that the user requires."""
    wordings: list[Pair] = field(default_factory=list)

    @property
    def pair(self) -> Pair:
        return self.bitext[self.sentence]

    @property
    def grounds(self) -> list[Fault | Candidate]:
        return [*self.faults, *self.required]

    @property
    def suggestions(self) -> tuple[Suggestion, ...]:
        return tuple(one.suggestion for one in self.required if one.suggestion)

    @property
    def edits(self) -> list[Edit]:
        return edits_by_sentence(compatible(self.required)).get(self.sentence, [])

    def honoured(self, pair: Pair, languages: LanguagePair) -> int:
        return sum(honours(pair, one, languages) for one in self.suggestions)

    def candidate(self, wording: Pair) -> Candidate:
        text = self.pair.target.text
        edits = edits_between(text, wording.target.text)
        gone = sum(len(edit.span.of(text).split()) for edit in edits)
        signs = {
            "doubt": max((1.0 if one.chance is None else one.chance for one in self.faults), default=1.0),
            "few_words": -min(gone, _MANY_WORDS) / 4,
            "most_stays": -gone / max(len(text.split()), 1),
        }
        kind = self.grounds[0].kind
        changes = tuple(Change(self.sentence, edit) for edit in edits)
        return Candidate(
            kind, "rewording", "", self.sentence, Span(0, len(text)), changes=changes, signs=signs
        )


class _Attempt(NamedTuple):
    request: Request
    masks: tuple[tuple[str, str], ...] = ()
    """Each mask in the request, and the words to put in its place afterwards."""


def is_worth_a_retry(fault: Fault) -> bool:
    """A retry that gains nothing is not taken, so a note that words were dropped is reason enough."""
    return fault.severity != "note" or fault.rule == "dropped-words"


class Retrier:
    def __init__(self, engine: Engine, annotator: Annotator) -> None:
        self._engine, self._annotator = engine, annotator

    def can_help(self, fault: Fault) -> bool:
        """An engine that cannot be told of a fault would only make it again."""
        is_heard = fault.kind == "omission" or Ability.CONTEXT in self._engine.abilities
        return is_heard and is_worth_a_retry(fault)

    def find_wordings(self, retries: Sequence[Retry], afresh: Afresh) -> None:
        """Only those are kept that honour the most of what the user requires."""
        languages = self._annotator.languages
        lacking = [one for one in retries if any(fault.kind == "omission" for fault in one.faults)]
        replies = afresh([one.pair for one in lacking]) if lacking else []
        whole = [
            (one, text)
            for one, text in zip(lacking, replies, strict=True)
            if _is_sound(one, protocol.Candidate(text), languages)
        ]
        edited = [(one, apply_edits(one.pair.target.text, one.edits)) for one in retries]
        self._add([*edited, *whole, *self._replies(retries, _attempts)])
        failed = [
            one
            for one in retries
            if one.suggestions
            and not any(
                all(honours(pair, each, languages) for each in one.suggestions) for pair in one.wordings
            )
        ]
        self._add(list(self._replies(failed, _masked_attempts)))
        for one in retries:
            counts = [one.honoured(pair, languages) for pair in one.wordings]
            least = max([*counts, one.honoured(one.pair, languages) + bool(one.suggestions)])
            one.wordings = [pair for pair, count in zip(one.wordings, counts, strict=True) if count >= least]

    def _replies(
        self, retries: Sequence[Retry], attempts_at: Callable[[Retry, Engine], Iterator[_Attempt]]
    ) -> Iterator[tuple[Retry, str]]:
        attempts = [(retry, one) for retry in retries for one in attempts_at(retry, self._engine)]
        replies = self._engine.translate([attempt.request for _, attempt in attempts]) if attempts else []
        for (retry, attempt), [reply, *_] in zip(attempts, replies, strict=True):
            text = unmasked(reply.text, dict(attempt.masks))
            if text and _is_sound(retry, protocol.Candidate(text, reply.complete), self._annotator.languages):
                yield retry, text

    def _add(self, replies: list[tuple[Retry, str]]) -> None:
        new = list(
            dict.fromkeys(
                (retry, text) for retry, text in replies if text not in ("", retry.pair.target.text)
            )
        )
        pairs = (
            self._annotator.retargeted([retry.pair for retry, _ in new], [text for _, text in new])
            if new
            else []
        )
        for (retry, _), pair in zip(new, pairs, strict=True):
            retry.wordings.append(pair)


def _attempts(retry: Retry, engine: Engine) -> Iterator[_Attempt]:
    source = retry.pair.source.text
    if Ability.CONTEXT in engine.abilities:
        notes = [f"Mend this fault of an earlier translation: {one.message}." for one in retry.faults]
        notes += unit_notes(retry.pair.segment) if retry.pair.segment else ()
        context = context_of([pair.source.text for pair in retry.bitext], retry.sentence, notes)
        yield _Attempt(Request(source, retry.suggestions, context=context))
    elif Ability.SUGGESTIONS in engine.abilities:
        yield from [_Attempt(Request(source, retry.suggestions))] if retry.suggestions else ()
    elif retry.suggestions:
        if Ability.PREFIX in engine.abilities and (prefix := _prefix(retry)):
            yield _Attempt(Request(source, prefix=prefix))
        # Engines often copy a foreign word in the source, and build the sentence around it.
        yield _Attempt(Request(apply_edits(source, _planted(retry))))


def _masked_attempts(retry: Retry, engine: Engine) -> Iterator[_Attempt]:
    """The last resort: a mask is always copied, but nothing agrees with it until agreement has its turn."""
    source = retry.pair.source.text
    masked = list(zip(name_like_masks(source), _planted(retry), strict=False))
    request = Request(apply_edits(source, [Edit(edit.span, mask) for mask, edit in masked]))
    yield _Attempt(request, tuple((mask, edit.replacement) for mask, edit in masked))


def _prefix(retry: Retry) -> str:
    """The edited translation, up to the last required word."""
    edits = retry.edits
    end = max((one.span.end for one in retry.required if one.changes), default=0)
    end = max([end, *(edit.span.end for edit in edits if edit.span.start < end)])
    return apply_edits(retry.pair.target.text[:end], [edit for edit in edits if end and edit.span.end <= end])


def _planted(retry: Retry) -> list[Edit]:
    """Edits that put the required renderings into the source."""
    edits: list[Edit] = []
    for suggestion in retry.suggestions:
        if not any(suggestion.span.overlaps(one.span) for one in edits):
            edits.append(Edit(suggestion.span, suggestion.choices[0].text))
    return edits


def _is_sound(retry: Retry, reply: protocol.Candidate, languages: LanguagePair) -> bool:
    """The screening that drafts get, too."""
    source, masks, old = retry.pair.source.text, masks_of(retry.pair), retry.pair.target.text
    flaws, allowed = (flaws_of(source, masks, one, languages) for one in (reply, protocol.Candidate(old)))
    if flaws > allowed or flaws.unusable or flaws.masks_astray:
        return False
    return not (retry.suggestions and strays(source, reply.text, apply_edits(old, retry.edits)))
