"""A tiny random Marian checkpoint must behave here as it does in transformers."""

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

SENTENCES = [
    "the cat sat on the mat",
    "le chat dort sur le tapis",
    "a dog ran to the old house",
    "un chien court",
]


def write_checkpoint(folder, labels=(), target="fr", pickled=False):
    folder.mkdir()
    pieces = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(SENTENCES),
        model_writer=pieces,
        vocab_size=28,
        bos_id=-1,
        eos_id=0,
        unk_id=1,
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces.getvalue())
    tokens = [*map(processor.id_to_piece, range(len(processor))), *labels, "<pad>"]
    for name in ("source.spm", "target.spm"):
        (folder / name).write_bytes(pieces.getvalue())
    (folder / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    (folder / "tokenizer_config.json").write_text(json.dumps({"source_lang": "en", "target_lang": target}))
    pad = len(tokens) - 1
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in [("layers", 2), ("attention_heads", 4), ("ffn_dim", 128)]
    }
    config = transformers.MarianConfig(
        vocab_size=len(tokens),
        d_model=64,
        max_position_embeddings=64,
        activation_function="swish",
        scale_embedding=True,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        eos_token_id=0,
        init_std=0.1,
        **sizes,
    )
    torch.manual_seed(0)
    model = transformers.MarianMTModel(config).eval()
    with torch.no_grad():
        model.model.shared.weight[pad] = 0
        model.final_logits_bias.normal_()[0, pad] = -1e9
    model.save_pretrained(folder)
    if pickled:
        (folder / "model.safetensors").unlink()
        torch.save(model.state_dict(), folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    return model, transformers.MarianTokenizer.from_pretrained(folder)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path / "cache"))


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(("pickled", "labels"), [(False, ()), (True, (">>fra<<", ">>spa<<"))])
def test_scores_equal_those_of_transformers(tmp_path, pickled, labels):
    model, tokeniser = write_checkpoint(tmp_path / "model", labels, "ROMANCE" if labels else "fr", pickled)
    engine = load_engine(str(tmp_path / "model"), LanguagePair("en", "fr"), "cpu")
    for source, target in zip(SENTENCES[::2], SENTENCES[1::2], strict=True):
        batch = tokeniser([" ".join([*labels[:1], source])], text_target=[target], return_tensors="pt")
        [score] = engine.score([Request(source)], [target])
        assert score.length == batch["labels"].shape[1]
        assert -score.log_probability / score.length == pytest.approx(model(**batch).loss.item(), abs=0.01)


@pytest.mark.filterwarnings("ignore:Recommended")
def test_limits_and_pairs(tmp_path):
    write_checkpoint(tmp_path / "model")
    with pytest.raises(ModelError, match="does not translate en to de; it has en-fr"):
        load_engine(str(tmp_path / "model"), LanguagePair("en", "de"))
    engine = load_engine(str(tmp_path / "model"), LanguagePair("en", "fr"), "cpu")
    [[too_long], [short]] = engine.translate(
        [Request("the cat " * 100), Request("the cat", prefix="le chat")]
    )
    assert (too_long.text, too_long.complete) == ("", False)
    assert short.text.startswith("le chat")
