"""Has the engine write a sentence anew around suggestions, where an edit may not be good enough."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from docweft.discourse.terms.requirements import honours
from docweft.document import Edit, apply_edits
from docweft.engines.protocol import Ability, Candidate, Engine, Request, ScoringEngine, Suggestion
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.aligning import masks_of, reworded
from docweft.pipeline.verifying import flaws_of

_MOST_WORDS_CHANGED = 2


@dataclass(frozen=True)
class Rewrite:
    pair: Pair
    edited: str
    """The draft with the edits: the translation to beat."""
    prefix: str
    """`edited` up to the last suggested word."""
    suggestions: tuple[Suggestion, ...]

    @property
    def is_required(self) -> bool:
        return any(suggestion.strength != "prefer" for suggestion in self.suggestions)


def retranslate(rewrites: Sequence[Rewrite], engine: Engine, annotator: Annotator) -> list[Pair]:
    """For each, the translation that honours most suggestions and, among those, the engine likes best."""
    attempts = [(rewrite, request) for rewrite in rewrites for request in _requests(rewrite, engine)]
    texts = {id(rewrite): [rewrite.edited] for rewrite in rewrites}
    for (rewrite, _), [reply, *_] in zip(
        attempts, engine.translate([one for _, one in attempts]), strict=True
    ):
        source, masks = rewrite.pair.source.text, masks_of(rewrite.pair)
        flaws, allowed = (
            flaws_of(source, masks, one, annotator.languages) for one in (reply, Candidate(rewrite.edited))
        )
        if (
            reply.text not in texts[id(rewrite)]
            and flaws <= allowed
            and not (flaws.unusable or flaws.masks_astray)
        ):
            texts[id(rewrite)].append(reply.text)

    owners = [rewrite for rewrite in rewrites for _ in texts[id(rewrite)]]
    pairs = reworded(
        [owner.pair for owner in owners], [text for one in texts.values() for text in one], annotator
    )
    contested = [pair for owner, pair in zip(owners, pairs, strict=True) if len(texts[id(owner)]) > 1]
    fluency = dict(zip(contested, _fluency(contested, engine), strict=True))
    best: dict[int, tuple[tuple[int, float], Pair]] = {}
    for owner, pair in zip(owners, pairs, strict=True):
        merit = (
            sum(honours(pair, one, annotator.languages) for one in owner.suggestions),
            fluency.get(pair, 0.0),
        )
        if id(owner) not in best or merit > best[id(owner)][0]:
            best[id(owner)] = (merit, pair)
    return [pair for _, pair in best.values()]


def _requests(rewrite: Rewrite, engine: Engine) -> list[Request]:
    source = rewrite.pair.source.text
    if Ability.SUGGESTIONS in engine.abilities:
        return [Request(source, rewrite.suggestions)]
    requests = []
    if Ability.PREFIX in engine.abilities and rewrite.prefix:
        requests.append(Request(source, prefix=rewrite.prefix))
    # Engines copy a foreign word in the source, and build the sentence around it.
    planted: list[Edit] = []
    for suggestion in rewrite.suggestions:
        if suggestion.strength == "require" and not any(
            suggestion.span.overlaps(one.span) for one in planted
        ):
            planted.append(Edit(suggestion.span, suggestion.choices[0].text))
    if planted:
        requests.append(Request(apply_edits(source, planted)))
    return requests


def _strays_from(edited: str, retranslated: str) -> bool:
    """For a mere preference, the engine may change endings and articles but not reword the sentence."""
    old, new = (Counter(word[:4] for word in re.findall(r"\w{4,}", text)) for text in (edited, retranslated))
    return (old - new).total() + (new - old).total() > _MOST_WORDS_CHANGED


def _fluency(pairs: Sequence[Pair], engine: Engine) -> list[float]:
    """Log-probability a token, so that leaving words out gains nothing."""
    if Ability.SCORE not in engine.abilities:
        return [0.0] * len(pairs)
    requests = [Request(pair.source.text) for pair in pairs]
    scores = cast(ScoringEngine, engine).score(requests, [pair.target.text for pair in pairs])
    return [score.log_probability / score.length for score in scores]
