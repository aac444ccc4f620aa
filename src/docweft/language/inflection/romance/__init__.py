"""French and Spanish: one syntax, two sets of words."""
