"""Stands finished sentences in a bitext of drafts, where phenomena see them and nothing can change them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from spacy.tokens import Token

from docweft.discourse.phenomenon import Bitext, Fault
from docweft.document import Precedent, Segment, Surroundings, Text
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.proposing import Work

_LEAST_TIES = 2


def among_precedents(bitexts: Sequence[Bitext], annotator: Annotator) -> list[list[Pair]]:
    orders = list(map(_in_order, bitexts))
    precedents = [one for order in orders for one in order if isinstance(one, Precedent)]
    texts = [one.source for one in precedents], [one.target for one in precedents]
    pairs = iter(annotator.pairs(*texts) if precedents else ())
    return [
        [_fixed(next(pairs), one) if isinstance(one, Precedent) else one for one in order] for order in orders
    ]


def _in_order(bitext: Bitext) -> list[Pair | Precedent]:
    """Those from elsewhere come last, where no pronoun can take them for its antecedent."""
    order: list[Pair | Precedent] = []
    elsewhere: set[Precedent] = set()
    for segment, pairs in groupby(bitext, lambda pair: pair.segment):
        around = (segment and segment.surroundings) or Surroundings()
        order += (*around.before, *pairs, *around.after)
        elsewhere.update(around.elsewhere)
    return list(
        dict.fromkeys((*order, *sorted(elsewhere, key=lambda one: (one.place, one.source, one.target))))
    )


def _fixed(pair: Pair, precedent: Precedent) -> Pair:
    pair.fixed = "human" if precedent.is_human else "machine"
    if precedent.is_human:
        pair.links = sorted([*pair.links, *_links_of_rare_nouns(pair)])
    pair.segment = Segment(Text(precedent.source), speaker=precedent.speaker, context=precedent.context)
    return pair


def _links_of_rare_nouns(pair: Pair) -> Iterator[tuple[int, int]]:
    """The encoder does not know a reviser's *échoppe*. But its article and its verb are linked."""
    links = set(pair.links)
    sources, targets = (
        [word for word in doc if word.pos_ == "NOUN" and word.i not in {link[side] for link in links}]
        for side, doc in enumerate((pair.source, pair.target))
    )

    def ties(one: Token, other: Token) -> int:
        below = (
            (mine.i, theirs.i) for mine in one.children for theirs in other.children if not mine.is_punct
        )
        return (
            ((one.head.i, other.head.i) in links) + len(links.intersection(below)) + (one.dep_ == other.dep_)
        )

    tied = [(one.i, other.i) for one in sources for other in targets if ties(one, other) >= _LEAST_TIES]
    return (link for link in tied if sum(link[0] == i or link[1] == j for i, j in tied) == 1)


def spares_fixed(bitext: Bitext) -> Callable[[Fault, Pair], bool]:
    return lambda fault, pair: not (pair.fixed or any(bitext[one.sentence].fixed for one in fault.changes))


def without_precedents(work: Work) -> Work:
    """The drafts as they have become, and the faults that are left in them."""
    own = {at: number for number, at in enumerate(at for at, one in enumerate(work.bitext) if not one.fixed)}
    if len(own) == len(work.bitext):
        return work
    faults = [
        replace(one, sentence=own[one.sentence], changes=()) for one in work.faults if one.sentence in own
    ]
    return Work([work.bitext[at] for at in own], work.phenomena, left={0: faults})
