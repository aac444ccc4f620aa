import docweft
from docweft.document import LanguagePair
from docweft.language import early_vectors
from docweft.language.embedding import Embedder

SOURCE = ["The shop opens at nine.", "We sell bread and cheese.", "The train leaves tonight.", "It rains."]
TARGET = ["La tienda abre a las nueve.", "Vendemos pan y queso.", "El tren sale esta noche.", "Llueve."]


def test_sentences_that_had_to_be_aligned_are_embedded_once(tmp_path, monkeypatch):
    embedded, embed = [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    (tmp_path / "en.txt").write_text("\n\n".join(SOURCE), encoding="utf-8")
    (tmp_path / "es.txt").write_text(" ".join(TARGET), encoding="utf-8")
    docweft.terms(tmp_path / "en.txt", tmp_path / "es.txt", target_language="es")
    assert len(embedded) == len(set(map(tuple, embedded))) == len(SOURCE + TARGET)


def test_no_more_is_kept_than_there_is_room_for(monkeypatch):
    monkeypatch.setattr(early_vectors, "_MOST_KEPT", 13)
    early = early_vectors.EarlyVectors(LanguagePair("en", "es"))
    assert len(early.embed(0, SOURCE)) == len(SOURCE)
    assert list(early.taken(0, SOURCE)) == SOURCE[:2]
    assert not early.taken(0, SOURCE)
