"""Every form of a language's words, from which a model's vocabulary is cut down."""

from collections.abc import Iterable


def word_forms(language: str) -> Iterable[str]:
    """Those in simplemma's dictionary, which are none for a language that it lacks."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return StreamDictionaryFactory().get_dictionary(language) if language in SUPPORTED_LANGUAGES else ()
