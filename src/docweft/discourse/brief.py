"""What the user asks of a translation."""

from dataclasses import dataclass
from pathlib import Path

from docweft.discourse.classifiers import Classifier
from docweft.document import LanguagePair
from docweft.formats.cast import Formality, Member
from docweft.formats.chains import Chains
from docweft.formats.glossary import GlossaryEntry
from docweft.formats.memory import Memory


@dataclass(frozen=True)
class Brief:
    languages: LanguagePair
    glossary: tuple[GlossaryEntry, ...] = ()
    agreement: str = "all"
    """Which words are made to agree: `determiners`, `adjectives` (with determiners) or `all`."""
    formality: Formality | None = None
    """How to address the reader. By default, as most of the translation does."""
    cast: tuple[Member, ...] = ()
    chains: Chains | None = None
    """The user's own coreference, which replaces ours in the sentences that it covers."""
    genre: str | None = None
    """A key of `genres.GENRES`."""
    pmi: Path | None = None
    """A store of word associations, for lexical tightness."""
    style: str = ""
    """A style guide, for an engine that follows instructions."""
    memory: Memory | None = None
    """The translations that `check` holds a text to."""
    classifiers: tuple[Classifier, ...] = ()
    """The user's own, in place of the shipped ones."""
