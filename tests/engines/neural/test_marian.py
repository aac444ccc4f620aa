"""A tiny random Marian checkpoint must behave here as it does in transformers."""

import io
import json

import pytest
import sentencepiece
from safetensors.numpy import load_file, save_file

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Request
from docweft.errors import ModelError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore:Recommended")

FLOAT_ON_CPU = {"device": "cpu", "compute_type": "float32"}
SENTENCES = [
    "the cat sat on the mat",
    "le chat dort sur le tapis",
    "a dog ran to the old house",
    "un chien court",
]


def write_checkpoint(folder, labels=(), target="fr", pickled=False, **settings):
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
        **settings,
    )
    torch.manual_seed(0)
    model = transformers.MarianMTModel(config).eval()
    with torch.no_grad():
        model.final_logits_bias.normal_()[0, pad] = -1e9
    model.save_pretrained(folder)
    if pickled:
        (folder / "model.safetensors").unlink()
        torch.save(model.state_dict(), folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    return model, transformers.MarianTokenizer.from_pretrained(folder)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path / "cache"))
    # On random weights, the error of int8 products depends on the processor: 0.1 a token on some.
    monkeypatch.setattr("docweft.engines.neural.engine.placement", lambda _: FLOAT_ON_CPU)


def assert_same_scores(folder, model, tokeniser, labels=()):
    engine = load_engine(str(folder), LanguagePair("en", "fr"), "cpu")
    for source, target in zip(SENTENCES[::2], SENTENCES[1::2], strict=True):
        batch = tokeniser([" ".join([*labels[:1], source])], text_target=[target], return_tensors="pt")
        [score] = engine.score([Request(source)], [target])
        assert score.length == batch["labels"].shape[1]
        assert -score.log_probability / score.length == pytest.approx(model(**batch).loss.item(), abs=0.01)


@pytest.mark.parametrize(("pickled", "labels"), [(False, ()), (True, (">>fra<<", ">>spa<<"))])
def test_scores_equal_those_of_transformers(tmp_path, pickled, labels):
    written = write_checkpoint(tmp_path / "model", labels, "ROMANCE" if labels else "fr", pickled)
    assert_same_scores(tmp_path / "model", *written, labels)


@pytest.mark.parametrize("name", ["model.encoder.embed_tokens", "model.decoder.embed_tokens", "lm_head"])
def test_tied_embeddings_may_be_kept_under_any_name(tmp_path, name):
    written, path = write_checkpoint(tmp_path / "model"), tmp_path / "model" / "model.safetensors"
    weights = load_file(path)
    weights[f"{name}.weight"] = weights.pop("model.shared.weight")
    save_file(weights, path)
    assert_same_scores(tmp_path / "model", *written)


@pytest.mark.parametrize("setting", ["tie_word_embeddings", "share_encoder_decoder_embeddings"])
def test_embeddings_may_be_apart(tmp_path, setting):
    assert_same_scores(tmp_path / "model", *write_checkpoint(tmp_path / "model", **{setting: False}))


def test_a_checkpoint_that_lost_its_source_vocabulary_is_refused(tmp_path):
    write_checkpoint(tmp_path / "model")
    path = tmp_path / "model" / "vocab.json"
    path.write_text(
        json.dumps({f"가{token}": number for token, number in json.loads(path.read_text()).items()})
    )
    with pytest.raises(ModelError, match="lacks most of the pieces"):
        load_engine(str(tmp_path / "model"), LanguagePair("en", "fr"))


def test_the_token_follows_the_locale(tmp_path):
    write_checkpoint(tmp_path / "model", [">>cmn<<", ">>cmn_Hant<<", ">>srp_Cyrl<<"], "mul")
    simplified, traditional = (
        load_engine(str(tmp_path / "model"), LanguagePair("en", locale), "cpu").score([Request("a")], ["le"])
        for locale in ("zh", "zh-TW")
    )
    assert simplified != traditional
    for locale in ("sr-Latn", "ko"):
        with pytest.raises(ModelError, match="its targets are cmn, cmn_Hant, srp_Cyrl"):
            load_engine(str(tmp_path / "model"), LanguagePair("en", locale))


def test_two_models_meet_in_english_and_load_again_by_their_name(tmp_path):
    write_checkpoint(tmp_path / "first", target="en")
    (tmp_path / "first" / "tokenizer_config.json").write_text('{"source_lang": "gmw", "target_lang": "eng"}')
    write_checkpoint(tmp_path / "second")
    name = f"{tmp_path / 'first'} + {tmp_path / 'second'}"
    engine = load_engine(name, LanguagePair("de", "fr"), "cpu")
    assert engine.name == name
    assert len(engine.translate([Request("the cat")])) == 1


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


def test_pieces_that_the_targets_tokeniser_lacks_are_not_written(tmp_path):
    foreign = [f"▁foreign{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    write_checkpoint(tmp_path / "model", labels=foreign)
    weights = load_file(tmp_path / "model/model.safetensors")
    weights["final_logits_bias"][0, -1 - len(foreign) : -1] = 50
    save_file(weights, tmp_path / "model/model.safetensors")
    engine = load_engine(str(tmp_path / "model"), LanguagePair("en", "fr"))
    [[drafted]], [[forced]] = (engine.translate([Request("a dog", prefix=one)]) for one in ("", "le"))
    assert "foreign" not in drafted.text
    assert "foreign" in forced.text  # after a prefix, there is no shortlist
