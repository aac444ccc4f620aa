"""Glossary files."""

from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.files import glossary_bytes, parse_glossary, read_glossary

__all__ = ["GlossaryEntry", "glossary_bytes", "parse_glossary", "read_glossary"]
