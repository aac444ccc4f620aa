"""*It* and *they*: a pronoun has the gender of its antecedent's translation."""

from docweft.discourse.pronouns.phenomenon import Pronouns

__all__ = ["Pronouns"]
