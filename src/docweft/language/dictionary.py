"""Word lists, for code that runs before drafting and seldom needs them."""


def is_word(word: str, language: str) -> bool:
    from docweft.language.inflection import grammar_for  # takes half a second to import

    return grammar_for(language).is_word(word)
