"""Counts renderings over all parts of a long text or a folder, so that every part can follow one choice."""

from collections import defaultdict
from collections.abc import Iterable

from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.survey import Rendering, Term, best_supported


class Tally:
    def __init__(self) -> None:
        self._renderings: dict[tuple[str, str], list[Rendering]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._renderings)

    def add(self, terms: Iterable[Term]) -> None:
        for term in terms:
            known = self._renderings[term.key, term.word_class]
            for rendering in term.renderings:
                alike = next((one for one in known if same_rendering(one.wording, rendering.wording)), None)
                if alike:
                    alike.absorb(rendering)
                else:
                    known.append(rendering.summary())

    def settled(self, term: Term) -> Rendering | None:
        """The whole text's choice, for a term that other parts have too and that this part departs from."""
        known = self._renderings.get((term.key, term.word_class), [])
        if len(known) < 2 or sum(one.count for one in known) <= sum(one.count for one in term.renderings):
            return None
        return best_supported(known)
