"""Gathers the checks of typography into one phenomenon. Drafts are typeset later, and not checked."""

from collections.abc import Iterator

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.discourse.segment_pairs import segment_pairs
from docweft.discourse.typography.mixture import mixture_faults
from docweft.discourse.typography.slips import slip_faults


class Typography(Phenomenon):
    name = "typography"

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        locale = self.brief.languages.target_locale
        translated = [
            both
            for both in segment_pairs(bitext)
            if not both.is_draft and both.source.text and both.target.text
        ]
        for both in translated:
            yield from map(both.placed, slip_faults(both, locale))
        yield from mixture_faults(translated, locale)
