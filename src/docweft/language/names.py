"""What languages are called in English."""

from iso639 import Lang, is_language


def language_name(code: str) -> str:
    """Without ISO's qualifiers: *Modern Greek*, not *Modern Greek (1453-)*."""
    return Lang(code).name.partition(" (")[0] if is_language(code) else code
