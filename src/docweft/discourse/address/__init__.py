"""Forms of address: tu or vous, tú or usted, du or Sie."""

from docweft.discourse.address.phenomenon import Address

__all__ = ["Address"]
