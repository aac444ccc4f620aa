"""Local search over whole documents."""
