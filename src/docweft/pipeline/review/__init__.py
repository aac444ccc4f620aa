"""The flow behind `check`, `fix` and `terms`, which start from the user's translation."""
