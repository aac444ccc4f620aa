"""Long jobs: their parts, their journal and their workers."""
