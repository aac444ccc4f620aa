"""People's gender, from wherever the document or the cast gives it."""

from docweft.discourse.people.phenomenon import People

__all__ = ["People"]
