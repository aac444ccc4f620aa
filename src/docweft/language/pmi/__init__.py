"""Pointwise mutual information of content words, from how often they share a paragraph."""

from docweft.language.pmi.store import PmiStore

__all__ = ["PmiStore"]
