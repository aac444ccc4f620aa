"""A tiny random M2M-100 checkpoint goes through CTranslate2's own converter."""

import io
import json

import pytest
import sentencepiece

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Request
from docweft.errors import ModelError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


def test_scores_equal_those_of_transformers(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path / "cache"))
    source, target = "the cat sat on the mat", "le chat dort sur le tapis"
    pieces = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([source, target]), model_writer=pieces, vocab_size=20, minloglevel=2
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces.getvalue())
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *map(processor.id_to_piece, range(3, 20))]
    (tmp_path / "pieces.model").write_bytes(pieces.getvalue())
    (tmp_path / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    tokeniser = transformers.M2M100Tokenizer(
        str(tmp_path / "vocab.json"), str(tmp_path / "pieces.model"), src_lang="en", tgt_lang="fr"
    )
    tokeniser.add_tokens(list(tokeniser.lang_token_to_id), special_tokens=True)
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in [("layers", 1), ("attention_heads", 2), ("ffn_dim", 64)]
    }
    torch.manual_seed(0)
    config = transformers.M2M100Config(vocab_size=len(tokens) + 108, d_model=32, init_std=0.1, **sizes)
    model = transformers.M2M100ForConditionalGeneration(config).eval()
    for part in (model, tokeniser):
        part.save_pretrained(tmp_path / "model")

    engine = load_engine(str(tmp_path / "model"), LanguagePair("en", "fr"), "cpu")
    batch = tokeniser([source], text_target=[target], return_tensors="pt")
    expected = model(**batch).logits.log_softmax(-1).gather(2, batch["labels"][..., None])[0, 1:].sum().item()
    [score] = engine.score([Request(source)], [target])
    assert score.log_probability == pytest.approx(expected, rel=0.01)
    assert engine.translate([Request(source, prefix="le chat")])[0][0].text.startswith("le chat")
    with pytest.raises(ModelError, match="no token for eo"):
        load_engine(str(tmp_path / "model"), LanguagePair("en", "eo"), "cpu")
