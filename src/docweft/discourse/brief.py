"""What the user asks of a translation."""

from dataclasses import dataclass

from docweft.document import LanguagePair
from docweft.formats.glossary import GlossaryEntry


@dataclass(frozen=True)
class Brief:
    languages: LanguagePair
    glossary: tuple[GlossaryEntry, ...] = ()
    agreement: str = "all"
    """Which words are made to agree: `determiners`, `adjectives` (with determiners) or `all`."""
