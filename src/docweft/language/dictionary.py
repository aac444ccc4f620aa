"""Word lists, for code that runs before drafting and seldom needs them."""

from collections.abc import Iterable


def is_word(word: str, language: str) -> bool:
    from docweft.language.inflection import grammar_for  # takes half a second to import

    return grammar_for(language).is_word(word)


def word_forms(language: str) -> Iterable[str]:
    """Those in simplemma's dictionary, which are none for a language that it lacks."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return StreamDictionaryFactory().get_dictionary(language) if language in SUPPORTED_LANGUAGES else ()
