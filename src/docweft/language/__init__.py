"""Tagging, alignment, inflection and the models that they need."""
