"""Gathers the examples of a person's term in an engine's draft.

    python -m experiments.decision.followed_terms FOLDER [--only TEXT]

Each half of a document is in turn the person's: once as its reference, and once as a draft with the
reference's terms put in. Rare words are planted too, since a reviser may insist on one.
A reference cannot tell a synonym from damage, so only `verdicts.tsv` labels the examples.
"""

import argparse
import re
from collections import Counter
from itertools import chain
from pathlib import Path

from benchmarks import corpora
from benchmarks.following import corrected, nouns_of
from docweft.document import Precedent, Segment, Surroundings, Text
from docweft.engines.protocol import Request
from docweft.pipeline.reuse.setting import among_precedents
from experiments.decision import texts
from experiments.decision.examples import Gatherer

TEXTS = {
    **{texts.Text("software", "django", language, "t5-small"): None for language in ("fr", "de")},
    **{texts.Text("fiction", "tatoeba", language, "t5-small"): None for language in ("fr", "de")},
    texts.Text("news", "newstest2010", "fr", "t5-small"): 70,
    texts.Text("news", "newstest2010", "de", "t5-small"): 50,
}
"""With the number of documents."""
_MOST_ALIKE = 3
_SHARE_OF_A_RARE_WORD = 4
"""With less, the fit takes the engine's dislike of such a word for a reason to refuse it."""


def _drafts(gatherer, sources):
    if new := [one for one in sources if ("draft", one) not in gatherer.replies]:
        replies = gatherer.engine.translate(list(map(Request, new)))
        gatherer.replies |= {("draft", one): best.text for one, [best, *_] in zip(new, replies, strict=True)}
    return gatherer.annotator.pairs(sources, [gatherer.replies["draft", one] for one in sources])


def _follow(gatherer, sources, theirs, share=1):
    drafts = _drafts(gatherer, sources)
    elsewhere = tuple(Precedent(*one, True, at) for at, one in enumerate(theirs))
    drafts[0].segment = Segment(Text(sources[0]), surroundings=Surroundings(elsewhere=elsewhere))
    [bitext] = among_precedents([drafts], gatherer.annotator)
    seen, chosen = Counter(), []
    for one in gatherer.candidates(bitext, "human-terms"):
        seen[one.message] += 1
        chosen += [one] * (seen[one.message] <= _MOST_ALIKE)
    gatherer.add("machine", bitext, chosen, lambda trial: None, share)


def _follow_corrections(gatherer, sources, pairs, wanted, share=1):
    revised = zip(pairs, corrected(pairs, wanted, gatherer.text.languages), strict=True)
    if changed := [(pair.source.text, one) for pair, one in revised if one != pair.target.text]:
        _follow(gatherer, sources, changed, share)


def _follow_rare_words(gatherer, lines):
    """One sentence has the word, in a corrected draft and then in a free translation."""
    rows = [line.split("\t") for line in corpora.read(Path(__file__).with_name("rare_words.tsv"))[1:]]
    for noun, *words in rows:
        having = [line for line in lines if re.search(rf"\b{noun}s?\b", line[0])]
        if len(having := corpora.spread(having, 4)) == 4:
            wanted, new = {noun: words[gatherer.text.language == "de"]}, [one for one, _ in having[2:]]
            free = gatherer.annotator.pairs(*zip(having[1], strict=True))
            for pairs in (_drafts(gatherer, [having[0][0]]), free):
                _follow_corrections(gatherer, new, pairs, wanted, _SHARE_OF_A_RARE_WORD)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern for the names of the texts")
    options = parser.parse_args()
    corpora.keep_annotations()
    for text in (one for one in TEXTS if re.search(options.only, str(one))):
        gatherer, documents = Gatherer(text, options.folder), texts.documents(text)[: TEXTS[text]]
        for document in documents:
            halves = document[: len(document) // 2], document[len(document) // 2 :]
            for theirs, others in (halves, halves[::-1]) if all(halves) else ():
                (sources, references), new = zip(*theirs, strict=True), [source for source, _ in others]
                _follow(gatherer, new, theirs)
                wanted = nouns_of(gatherer.annotator.pairs(sources, references), text.languages)
                _follow_corrections(gatherer, new, _drafts(gatherer, sources), wanted)
        is_everyday = text.name == "tatoeba"
        lines = texts.everyday(text.language).items() if is_everyday else chain(*documents)
        _follow_rare_words(gatherer, list(lines))
        gatherer.save(options.folder / f"followed-{text}.machine")


if __name__ == "__main__":
    main()
