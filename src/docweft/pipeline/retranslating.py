"""Has the engine write a sentence anew around suggestions, where an edit may not be good enough."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from docweft.discourse.terms.requirements import honours
from docweft.document import Edit, LanguagePair, apply_edits
from docweft.engines.protocol import Ability, Candidate, Engine, Request, ScoringEngine, Suggestion
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.annotating import masks_of, reworded
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.segments.masks import name_like_masks, unmasked
from docweft.pipeline.verifying import flaws_of, strays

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
    best = _best(rewrites, [[one.edited] for one in rewrites], _attempts, engine, annotator)
    failed = [
        index
        for index, (rewrite, pair) in enumerate(zip(rewrites, best, strict=True))
        if any(
            one.strength == "require" and not honours(pair, one, annotator.languages)
            for one in rewrite.suggestions
        )
    ]
    texts = [[best[index].target.text] for index in failed]
    forced = _best([rewrites[index] for index in failed], texts, _masked_attempts, engine, annotator)
    for index, pair in zip(failed, forced, strict=True):
        best[index] = pair
    return best


class _Attempt(NamedTuple):
    request: Request
    masks: tuple[tuple[str, str], ...] = ()
    """Each mask in the request, and the words to put in its place afterwards."""


def _attempts(rewrite: Rewrite, engine: Engine) -> Iterator[_Attempt]:
    source = rewrite.pair.source.text
    if Ability.SUGGESTIONS in engine.abilities:
        yield from [_Attempt(Request(source, rewrite.suggestions))] if rewrite.suggestions else ()
        return
    if Ability.PREFIX in engine.abilities and rewrite.prefix:
        yield _Attempt(Request(source, prefix=rewrite.prefix))
    # Engines often copy a foreign word in the source, and build the sentence around it.
    if planted := _required(rewrite):
        yield _Attempt(Request(apply_edits(source, planted)))


def _masked_attempts(rewrite: Rewrite, engine: Engine) -> Iterator[_Attempt]:
    """The last resort: a mask is always copied, but nothing agrees with it until the sentence is mended."""
    source = rewrite.pair.source.text
    masked = list(zip(name_like_masks(source), _required(rewrite), strict=False))
    request = Request(apply_edits(source, [Edit(edit.span, mask) for mask, edit in masked]))
    yield _Attempt(request, tuple((mask, edit.replacement) for mask, edit in masked))


def _required(rewrite: Rewrite) -> list[Edit]:
    """Edits that put the required renderings into the source."""
    edits: list[Edit] = []
    for suggestion in rewrite.suggestions:
        if suggestion.strength == "require" and not any(suggestion.span.overlaps(one.span) for one in edits):
            edits.append(Edit(suggestion.span, suggestion.choices[0].text))
    return edits


def _best(
    rewrites: Sequence[Rewrite],
    texts: list[list[str]],
    attempts_at: Callable[[Rewrite, Engine], Iterator[_Attempt]],
    engine: Engine,
    annotator: Annotator,
) -> list[Pair]:
    """The best of each rewrite's `texts` and of the sound replies to its attempts."""
    attempts = [
        (index, one) for index, rewrite in enumerate(rewrites) for one in attempts_at(rewrite, engine)
    ]
    replies = engine.translate([attempt.request for _, attempt in attempts])
    for (index, attempt), [reply, *_] in zip(attempts, replies, strict=True):
        text = unmasked(reply.text, dict(attempt.masks))
        if (
            text
            and text not in texts[index]
            and _is_sound(rewrites[index], Candidate(text, reply.complete), annotator.languages)
        ):
            texts[index].append(text)
    drafts = [rewrite.pair for rewrite, each in zip(rewrites, texts, strict=True) for _ in each]
    rivals = divided(reworded(drafts, [text for each in texts for text in each], annotator), texts)
    contested = [pair for each in rivals if len(each) > 1 for pair in each]
    fluency = dict(zip(contested, _fluency(contested, engine), strict=True))

    def merit(rewrite: Rewrite, pair: Pair) -> tuple[int, float]:
        return sum(honours(pair, one, annotator.languages) for one in rewrite.suggestions), fluency.get(
            pair, 0.0
        )

    return [max(each, key=partial(merit, rewrite)) for rewrite, each in zip(rewrites, rivals, strict=True)]


def _is_sound(rewrite: Rewrite, candidate: Candidate, languages: LanguagePair) -> bool:
    source, masks = rewrite.pair.source.text, masks_of(rewrite.pair)
    flaws, allowed = (
        flaws_of(source, masks, one, languages) for one in (candidate, Candidate(rewrite.edited))
    )
    if flaws > allowed or flaws.unusable or flaws.masks_astray:
        return False
    if rewrite.is_required:
        return not strays(source, candidate.text, rewrite.edited)
    return not _rewords(rewrite.edited, candidate.text)


def _rewords(edited: str, retranslated: str) -> bool:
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
