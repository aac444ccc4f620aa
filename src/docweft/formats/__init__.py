"""File formats behind one protocol."""

from docweft.formats.content import read_lines, read_text
from docweft.formats.protocol import ParsedFile
from docweft.formats.registry import (
    FORMATS,
    files_in,
    format_of,
    is_plain_text,
    parse_bytes,
    read_file,
    segments_of,
    versions_of,
)

__all__ = [
    "FORMATS",
    "ParsedFile",
    "files_in",
    "format_of",
    "is_plain_text",
    "parse_bytes",
    "read_file",
    "read_lines",
    "read_text",
    "segments_of",
    "versions_of",
]
