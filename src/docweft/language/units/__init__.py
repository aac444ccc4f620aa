"""Meaning units (Williams, Banchs and Li 2013): stretches of a few words that each make one concept."""

from docweft.language.units.pauses import pause_strengths, strongest_pause
from docweft.language.units.phrases import phrase_type
from docweft.language.units.splitting import GRANULARITIES, split_units, words_per_unit

__all__ = [
    "GRANULARITIES",
    "pause_strengths",
    "phrase_type",
    "split_units",
    "strongest_pause",
    "words_per_unit",
]
