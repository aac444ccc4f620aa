"""Local search over whole documents."""

from docweft.search.running import evaluate, sample, search
from docweft.search.settings import Settings

__all__ = ["Settings", "evaluate", "sample", "search"]
