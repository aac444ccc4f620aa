import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import LanguagePair, Span
from docweft.engines.phrase.text import TextProcessor, Truecaser
from docweft.engines.phrase.tokenising import detokenise, split_words, tokenise
from docweft.engines.phrase.vocabulary import Vocabulary

TOKENISED = [
    ("en", 'He said: "It\'s $3.50 (or 4%)".', 'He said : " It \'s $ 3.50 ( or 4 % ) " .'),
    ("en", "The U.S. workers' well-being...", "The U.S. workers ' well-being ..."),
    (
        "en",
        "Mail a@b.org or see https://b.org/a?x=1, {name}.",
        "Mail a@b.org or see https://b.org/a?x=1 , {name} .",
    ),
    ("es", "¿Cuánto? ¡1.000,50 y/o más!", "¿ Cuánto ? ¡ 1.000,50 y / o más !"),
    ("fr", "L'homme dit\u00a0: «\u00a0qu'il vienne\u00a0»\u00a0!", "L' homme dit : « qu' il vienne » !"),
    ("de", "Sie fragt: „Wie geht's?“ Gut.", "Sie fragt : „ Wie geht's ? “ Gut ."),
    ("zh", "我有3本书。", "我 有 3 本 书 。"),
]


@pytest.mark.parametrize(("language", "text", "tokens"), TOKENISED)
def test_tokenising_and_back(language, text, tokens):
    assert split_words(text, language) == tokens.split(" ")
    assert detokenise(tokens.split(" "), language) == text


@given(st.text("aB1 .,'|-{}@/é\u0301\u00a0😀我"), st.sampled_from(["en", "fr", "de"]), st.booleans())
def test_tokens_lose_nothing_and_know_their_place(text, language, labelled):
    tokens = tokenise(text, language, labelled=labelled)
    assert all(token.span.of(text) == token.text for token in tokens)
    words = split_words(text, language, labelled=labelled)
    assert words == " ".join(token.text for token in tokens).split()
    assert "".join(words) == "".join(text.split())


def processor(labels=None):
    forms = Vocabulary(["the", "Paris", "says", "bush", "while"])
    return TextProcessor(
        LanguagePair("en", "es"), Truecaser(forms, Vocabulary([*forms.words, "Bush"])), labels
    )


def test_truecasing_changes_sentence_starts_and_unseen_forms():
    tokens = processor().tokenise('"The Bush Says PARIS. Zorn’s')
    assert [token.text for token in tokens] == ['"', "the", "Bush", "says", "Paris", ".", "Zorn", "'s"]


def test_labels_stay_on_their_words_only_if_the_model_has_them():
    assert [token.text for token in processor("factors").tokenise("While|time,")] == ["while|time", ","]
    assert [token.text for token in processor().tokenise("While|time")] == ["while", "|", "time"]


@pytest.mark.parametrize(
    ("words", "source", "text"),
    [
        ("¿ es él ?", "Is it him?", "¿Es él?"),
        ("en la lista", "in the list", "en la lista"),
        ("iPhone nuevo", "New iPhone", "iPhone nuevo"),
        ("{name} llegó", "{name} came", "{name} llegó"),
        ("llegó . se fue .", "He came. He left.", "Llegó. Se fue."),
        ("el Sr. dijo etc . y más", "The man said so", "El Sr. dijo etc. y más"),
        ("no tocar {name}", "DO NOT TOUCH {NAME}", "NO TOCAR {NAME}"),
        ("", "", ""),
    ],
)
def test_recasing_follows_the_source(words, source, text):
    assert processor().finish(words.split(), source) == text


def test_a_marked_span_cuts_a_token_but_not_from_its_label():
    tokens = processor("joined").tokenise("the long-term while|contrast", [Span(9, 13), Span(14, 19)])
    assert [token.text for token in tokens] == ["the", "long", "-", "term", "while|contrast"]
    assert tokens[3].span == Span(9, 13)
