"""Connectives: finding them in English, their senses, and how a translation renders them."""
