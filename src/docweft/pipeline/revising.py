"""Revises translated documents with an engine: propose, search, and retranslate the sentences at fault."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from docweft.discourse.phenomenon import Bitext, Phenomenon, Slot
from docweft.discourse.terms.requirements import OWNER as TERMS
from docweft.discourse.terms.requirements import suggested_slots
from docweft.document import Edit, Span, apply_edits
from docweft.engines.protocol import Ability, Candidate, Engine, Request, ScoringEngine, Suggestion
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.annotating import masks_of, reworded
from docweft.pipeline.choices import Choices, Chosen, default_weights, edits_by_sentence
from docweft.pipeline.context import texts_to_score
from docweft.pipeline.retranslating import Rewrite, retranslate
from docweft.pipeline.verifying import flaws_of
from docweft.search.problem import Problem
from docweft.search.weights import with_weights

_ROUNDS = 2
"""A second round takes up proposals that clashed with a neighbour, and requirements still unmet."""
_ALTERNATIVES = 6


class Work:
    """One document in revision."""

    def __init__(
        self,
        bitext: Bitext,
        phenomena: Sequence[Phenomenon],
        suggestions: Mapping[int, Sequence[Suggestion]] | None = None,
    ) -> None:
        self.bitext, self.phenomena, self.suggestions = list(bitext), phenomena, suggestions or {}


class Reviser:
    def __init__(
        self, engine: Engine, annotator: Annotator, weights: Mapping[str, float] | None = None
    ) -> None:
        self._engine, self._annotator, self._weights = engine, annotator, weights or {}
        self.can_score = Ability.SCORE in engine.abilities
        self.known_scores: dict[tuple[str, str], float] = {}
        """Log-probabilities by source and translation. A caller may add those of its drafts."""

    def revise(self, documents: Sequence[Work]) -> None:
        """Changes each document's bitext in place. They go together only to fill the engine's batches."""
        for _ in range(_ROUNDS):
            decisions, unfinished = [], []
            for work, (choices, problem) in zip(documents, self.problems(documents), strict=True):
                state = _searched(problem)
                chosen = choices.chosen(state)
                decisions.append((work, chosen))
                has_clashed = len(chosen) < sum(
                    new != old for new, old in zip(state, problem.start, strict=True)
                )
                if has_clashed or any(proposal.required for _, proposal in chosen):
                    unfinished.append(work)
            self._carry_out(decisions)
            documents = unfinished
        self.known_scores.clear()

    def problems(self, documents: Sequence[Work]) -> list[tuple[Choices, Problem]]:
        choices = [
            Choices(work.bitext, self._slots(work, alternatives))
            for work, alternatives in zip(documents, self._alternatives(documents), strict=True)
        ]
        changes = [
            texts_to_score(each, work.phenomena) for work, each in zip(documents, choices, strict=True)
        ]
        self._score([(one[0], text) for document in changes for one in document if one for text in one[1:]])
        known = self.known_scores
        problems = []
        for work, each, document in zip(documents, choices, changes, strict=True):
            gains = [known[one[0], one[2]] - known[one[0], one[1]] if one else 0.0 for one in document]
            weights = with_weights(default_weights(work.phenomena), self._weights if work.phenomena else {})
            problems.append((each, each.problem(gains, work.phenomena, weights)))
        return problems

    def _slots(self, work: Work, alternatives: Mapping[int, Sequence[Pair]]) -> list[Slot]:
        """The words of a term, or of the user's markup, are not offered to a later phenomenon."""
        slots = list(suggested_slots(work.bitext, work.suggestions, self._annotator.languages))
        for phenomenon in work.phenomena:
            taken: dict[int, list[Span]] = defaultdict(list)
            for slot in slots:
                taken[slot.sentence] += [slot.span] if slot.span and slot.owner == TERMS else []
            is_trusted = self._trusts(phenomenon)
            if not is_trusted and phenomenon.name != TERMS:
                continue
            slots += (
                slot
                for slot in phenomenon.slots(work.bitext, alternatives)
                if is_trusted or any(proposal.required for proposal in slot.proposals)
                if not (slot.span and any(map(slot.span.overlaps, taken[slot.sentence])))
            )
        return slots

    def _trusts(self, phenomenon: Phenomenon) -> bool:
        """Without the engine's opinion, only what the user requires is worth the risk, as a rule."""
        if self.can_score:
            return phenomenon.steers_scoring_engines or not set(phenomenon.weights).isdisjoint(self._weights)
        return phenomenon.outranks_phrases and Ability.PHRASES in self._engine.abilities

    def _alternatives(self, documents: Sequence[Work]) -> list[dict[int, list[Pair]]]:
        """The engine's next best translations of the sentences that a phenomenon has doubts about."""
        found: list[dict[int, list[Pair]]] = [defaultdict(list) for _ in documents]
        if Ability.N_BEST not in self._engine.abilities:
            return found
        doubts = [
            (number, sentence, work.bitext[sentence])
            for number, work in enumerate(documents)
            for sentence in sorted({one for each in work.phenomena for one in each.doubts(work.bitext)})
        ]
        replies = self._engine.translate([Request(pair.source.text) for *_, pair in doubts], _ALTERNATIVES)
        sound = [
            (doubt, candidate.text)
            for doubt, candidates in zip(doubts, replies, strict=True)
            for candidate in candidates
            if self._is_sound(doubt[2], candidate)
        ]
        pairs = reworded([doubt[2] for doubt, _ in sound], [text for _, text in sound], self._annotator)
        for ((number, sentence, _), _), pair in zip(sound, pairs, strict=True):
            found[number][sentence].append(pair)
        return found

    def _is_sound(self, pair: Pair, candidate: Candidate) -> bool:
        return not any(flaws_of(pair.source.text, masks_of(pair), candidate, self._annotator.languages))

    def _score(self, translations: list[tuple[str, str]]) -> None:
        new = [one for one in dict.fromkeys(translations) if one not in self.known_scores]
        self.known_scores.update(dict.fromkeys(new, 0.0))
        if self.can_score:
            engine = cast(ScoringEngine, self._engine)
            scores = engine.score([Request(source) for source, _ in new], [text for _, text in new])
            self.known_scores.update(zip(new, (score.log_probability for score in scores), strict=True))

    def _carry_out(self, decisions: list[tuple[Work, Chosen]]) -> None:
        places: list[tuple[Work, int]] = []
        rewrites: list[Rewrite] = []
        for work, chosen in decisions:
            edits = edits_by_sentence(proposal for _, proposal in chosen)
            by_sentence: dict[int, Chosen] = {sentence: [] for sentence in edits}
            for slot, proposal in chosen:
                by_sentence.setdefault(slot.sentence, []).append((slot, proposal))
            for sentence, here in sorted(by_sentence.items()):
                places.append((work, sentence))
                rewrites.append(_rewrite(work.bitext[sentence], here, edits.get(sentence, [])))
        for (work, sentence), pair in zip(
            places, retranslate(rewrites, self._engine, self._annotator), strict=True
        ):
            work.bitext[sentence] = pair


def _rewrite(pair: Pair, chosen: Chosen, edits: list[Edit]) -> Rewrite:
    draft = pair.target.text
    # One word swapped for another is all that the engine scored, and it has nothing to add to that.
    if all(one.sure or (len(one.changes) == 1 and not one.required) for _, one in chosen):
        return Rewrite(pair, apply_edits(draft, edits), "", ())
    end = max((slot.span.end for slot, one in chosen if slot.span and one.changes), default=0)
    end = max([end, *(edit.span.end for edit in edits if edit.span.start < end)])
    prefix = apply_edits(draft[:end], [edit for edit in edits if end and edit.span.end <= end])
    suggestions = tuple(one.suggestion for _, one in chosen if one.suggestion)
    return Rewrite(pair, apply_edits(draft, edits), prefix, suggestions)


def _searched(problem: Problem) -> list[list[int]]:
    if len(problem.options.sentence) == len(problem.start):
        return problem.start
    from docweft.search import search

    return search(problem).state
