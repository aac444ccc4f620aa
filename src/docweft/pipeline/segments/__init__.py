"""From a file's segments to the plain sentences that an engine gets, and back."""
