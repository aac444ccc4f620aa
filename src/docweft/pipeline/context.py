"""Lets an engine that reads one sentence at a time judge a rewording with the sentence before it in view.

Both sentences are scored as one. The first is the same for every rewording, so its share cancels out.
"""

from collections.abc import Sequence

from docweft.discourse.phenomenon import Bitext, Phenomenon
from docweft.pipeline.choices import Choices

_LONGEST = 45
"""Tokens in both sentences. Engines that were trained on single sentences lose their way in more."""


def in_context(bitext: Bitext, sentence: int, *translations: str) -> tuple[str, ...]:
    """The sentence and these translations of it, each after the sentence before."""
    source, before = bitext[sentence].source, bitext[sentence - 1]
    if not sentence or len(before.source) + len(source) > _LONGEST:
        return source.text, *translations
    return f"{before.source.text} {source.text}", *(f"{before.target.text} {text}" for text in translations)


def texts_to_score(choices: Choices, phenomena: Sequence[Phenomenon]) -> list[tuple[str, ...] | None]:
    """For each option that changes something: the source, the draft and the rewording."""
    readers = {phenomenon.name for phenomenon in phenomena if phenomenon.reads_context}
    owners = [slot.owner for slot in choices.slots for _ in slot.proposals]
    texts: list[tuple[str, ...] | None] = []
    for owner, rewording in zip(owners, choices.rewordings(), strict=True):
        if rewording is None:
            texts.append(None)
            continue
        sentence, text = rewording
        pair = choices.bitext[sentence]
        alone = pair.source.text, pair.target.text, text
        texts.append(in_context(choices.bitext, sentence, *alone[1:]) if owner in readers else alone)
    return texts
