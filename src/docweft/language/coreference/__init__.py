"""English coreference: which noun each pronoun stands for, and how sure that is."""

from docweft.language.coreference.mentions import Mention
from docweft.language.coreference.resolving import Coreference, Resolution, resolve

__all__ = ["Coreference", "Mention", "Resolution", "resolve"]
