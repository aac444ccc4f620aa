"""What an English source says about who is who: worked out once for all phenomena and all revisions."""

from functools import cached_property
from weakref import WeakValueDictionary

from docweft.discourse.brief import Brief
from docweft.discourse.classifiers import of_kind
from docweft.discourse.it.labelling import with_own_kinds
from docweft.discourse.phenomenon import Bitext
from docweft.discourse.turns import Turn, find_turns
from docweft.language.coreference import Coreference, resolve
from docweft.language.embedding import embedder


class Reading:
    def __init__(self, bitext: Bitext, brief: Brief) -> None:
        self._bitext, self.brief = list(bitext), brief
        self.sources = [pair.source for pair in bitext]

    @cached_property
    def coreference(self) -> Coreference:
        lacking = [pair.source for pair in self._bitext if pair.source_vectors is None]
        made = iter(embedder().embed_docs(lacking) if lacking else ())
        document = [
            (pair.source, next(made) if pair.source_vectors is None else pair.source_vectors)
            for pair in self._bitext
        ]
        found, own = resolve(document, self.brief.chains), of_kind(self.brief.classifiers, "it")
        return with_own_kinds(found, own) if own else found

    @cached_property
    def turns(self) -> list[Turn]:
        return find_turns(self._bitext, self.brief.cast)


_READINGS: WeakValueDictionary[tuple[int, ...], Reading] = WeakValueDictionary()


def reading_of(bitext: Bitext, brief: Brief) -> Reading:
    """The same object for the same source, for as long as any caller holds on to it."""
    # A reading keeps its brief and its sentences alive, so their ids cannot be reused while it lasts.
    key = (id(brief), *(id(pair.source) for pair in bitext))
    return _READINGS.setdefault(key, Reading(bitext, brief))
