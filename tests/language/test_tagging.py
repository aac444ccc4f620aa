import gc
import weakref

from docweft.language.tagging import tag, tagger

TEXT = "The children didn't open their presents."


def tags(doc):
    return [(word.norm_, word.lemma_, word.tag_, str(word.morph), word.dep_, word.head.i) for word in doc]


def test_a_stream_of_new_words_does_not_grow_the_vocabulary_for_ever(monkeypatch):
    [kept], waiting = tag([TEXT], "en"), tagger("en").make_doc(TEXT)
    expected, first = tags(kept), weakref.ref(tagger("en"))
    most = len(tagger("en").vocab) + 500
    monkeypatch.setattr("docweft.language.tagging._MOST_WORDS", most)
    for batch in range(12):
        tag([" ".join(f"w{batch}x{number}" for number in range(100))], "en")
        assert len(tagger("en").vocab) <= most
    gc.collect()
    assert first() is None
    assert tags(kept) == tags(tag([waiting], "en")[0]) == tags(tag([TEXT], "en")[0]) == expected


def test_without_a_parser_each_word_is_its_own_subtree():
    [doc] = tag(["Sono curiosi .... non vogliono dire 'sì' per il  momento."], "it")
    assert [(one.left_edge.i, one.right_edge.i) for one in doc] == [(at, at) for at in range(len(doc))]
