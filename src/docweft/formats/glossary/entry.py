"""One row of a glossary."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """A source term with the renderings that it may have, the preferred first, and those it may not."""

    source: str
    accepted: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()

    @property
    def do_not_translate(self) -> bool:
        return self.accepted == (self.source,)
