"""What can be chosen when a phrase model is trained."""

from dataclasses import dataclass

from docweft.engines.phrase.labels import Labels
from docweft.errors import InputError

_RANGES = {
    "max_phrase_length": (1, 15),
    "max_sentence_length": (1, 250),
    "table_limit": (0, 1_000_000),
    "order": (2, 6),
    "prune": (0, 1_000_000),
}


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    labels: Labels | None = None
    """Source words may be written `word|label`: as words of their own, or as factors with back-off."""
    tokenised: bool = False
    """The text is already tokenised and cased as wanted; the model then reads and writes such text."""
    max_phrase_length: int = 7
    """The most words on either side of a phrase pair."""
    max_sentence_length: int = 80
    """Longer sentences serve only the language model."""
    table_limit: int = 50
    """Translations kept for each source phrase; 0 keeps all."""
    unsmoothed: bool = False
    """Plain relative frequencies for phrases, as in Moses, in place of Kneser-Ney estimates."""
    order: int = 5
    """Of the language model."""
    prune: int = 1
    """Leave out n-grams of three or more words that occur this often or less."""

    def __post_init__(self) -> None:
        for name, (lowest, highest) in _RANGES.items():
            if not lowest <= getattr(self, name) <= highest:
                raise InputError(f"--{name.replace('_', '-')} must be from {lowest} to {highest:,}")
        if self.labels not in (None, "joined", "factors"):
            raise InputError("--labels must be joined or factors")
