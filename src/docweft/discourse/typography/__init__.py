"""Slips of typing in a segment, and a mixture of typographic styles in a document."""

from docweft.discourse.typography.phenomenon import Typography

__all__ = ["Typography"]
