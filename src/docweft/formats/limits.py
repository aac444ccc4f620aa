"""Sizes past which a file is refused. All lie well above real use."""

FILE_BYTES = 256 * 2**20
UNPACKED_BYTES = 1024 * 2**20
"""All the members of a zip container together."""
ARCHIVE_MEMBERS = 50_000
NESTING = 200
"""Levels of elements, lists or quotations."""
SEGMENT_CHARACTERS = 1_000_000
