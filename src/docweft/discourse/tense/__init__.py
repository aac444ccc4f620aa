"""Past tenses: whether an English simple past tells an event or describes a state, and its translation."""
