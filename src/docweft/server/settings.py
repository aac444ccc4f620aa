"""What whoever starts the server decides. No request can change any of it."""

from dataclasses import dataclass, field

from docweft.document import LanguagePair


@dataclass(frozen=True)
class Settings:
    engine: str | None = None
    model: str | None = None
    device: str = "auto"
    pairs: tuple[LanguagePair, ...] = ()
    """The only pairs to translate; if empty, any that the engine has."""
    key: str | None = field(default=None, repr=False)
    max_megabytes: int = 20
    max_characters: int = 50_000
    max_queue: int = 64
