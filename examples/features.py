"""Features for the phrase-based engine: `docweft translate ... --feature examples/features.py:commas=0.5`."""


def commas(phrase):
    """Minus the commas that the translation adds or drops."""
    return -abs(phrase.source.count(",") - phrase.target.count(","))


def stutters(sentence):
    """Minus the words that stand twice in a row."""
    words = sentence.target
    return -sum(word == words[place - 1] for place, word in enumerate(words) if place)


def openings(document):
    """The number of different words that sentences begin with."""
    return len({sentence.target[0] for sentence in document if sentence.target})
