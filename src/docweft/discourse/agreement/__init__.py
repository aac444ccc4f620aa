"""Agreement in gender, number and case, in French, German and Spanish."""

from docweft.discourse.agreement.phenomenon import Agreement

__all__ = ["Agreement"]
