"""The one decision: shared evidence for every candidate, and the chance that it is an improvement."""
