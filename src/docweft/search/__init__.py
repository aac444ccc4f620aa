"""Local search over whole documents."""

from docweft.search.problem import CountTable
from docweft.search.running import evaluate, sample, search
from docweft.search.settings import HillClimbing, Settings

__all__ = ["CountTable", "HillClimbing", "Settings", "evaluate", "sample", "search"]
