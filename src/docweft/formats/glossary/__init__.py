"""Glossary files."""

from docweft.formats.glossary.entry import GlossaryEntry

__all__ = ["GlossaryEntry"]
