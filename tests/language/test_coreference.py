from hypothesis import given
from hypothesis import strategies as st

from docweft.discourse.it.labelling import label_czech_it, label_it
from docweft.discourse.labels import SourceText
from docweft.language.annotation import annotate
from docweft.language.coreference import resolve
from docweft.language.tagging import tag


def test_pronouns_find_their_nouns():
    text = ["The nurse checked the pumps.", "They were leaking, so he called a plumber.", "He was angry."]
    pronouns = resolve(annotate(text, "en")).pronouns
    nouns = [max(one.nouns, key=one.nouns.get).token.text for one in pronouns.values()]
    assert nouns == ["pumps", "nurse", "nurse"]


@given(
    st.lists(
        st.text("ab I'.?\" ", max_size=6) | st.sampled_from(["It is.", "Her dog saw it.", "They"]), max_size=4
    )
)
def test_chances_are_chances_and_point_back(texts):
    found = resolve(annotate(texts, "en"))
    for mention, resolution in found.pronouns.items():
        assert abs(sum(resolution.kinds.values()) - 1) < 1e-4
        assert sum(resolution.nouns.values()) <= sum(resolution.antecedents.values()) + 1e-4 <= 1.001
        assert all(found.mentions.index(one) < found.mentions.index(mention) for one in resolution.nouns)


def test_labels_of_it():
    lines = ["The bank said it will close a branch.", "It is important to save money.", "It was a great day."]
    text = SourceText(tag(lines, "en"))
    assert [label.value for label in label_it(text)][:2] == ["referential", "pleonastic"]
    assert [label.value for label in label_czech_it(text)] == ["PersPron", "Null", "To"]
