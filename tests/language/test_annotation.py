from benchmarks.alignment import precision_and_recall
from docweft.language.embedding import embedder
from docweft.language.tagging import has_tagger, tag


def test_words_align_across_a_change_of_order(bitext):
    [pair] = bitext("es", "The red house is old. | La casa roja es vieja.")
    links = {pair.source[i].text: pair.target[j].text for i, j in pair.links}
    assert (links["red"], links["house"], links["old"]) == ("roja", "casa", "vieja")
    assert pair.source[2].pos_ == "NOUN"


def test_every_word_of_any_sentence_has_a_vector():
    sentences = [[], [" ", "\u200b"], ["x" * 500], ["word"] * 1500]
    assert [len(rows) for rows in embedder().embed(sentences)] == [0, 2, 1, 1500]


def test_a_language_without_a_tagger_gets_lemmas():
    assert not has_tagger("cs")
    assert [token.lemma_ for token in tag(["knihami"], "cs")[0]] == ["kniha"]


def test_alignment_quality(shared):
    precision, recall = precision_and_recall()
    assert 2 / (1 / precision + 1 / recall) >= 0.85
