"""Marian: the OPUS-MT models."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor

from docweft.document import LanguagePair
from docweft.engines.neural.defaults import labels_of
from docweft.engines.neural.family import Family, read_json
from docweft.engines.neural.labels import best_label, may_cover, names
from docweft.engines.neural.shortlists import shortlist_path, write_shortlist
from docweft.errors import ModelError

_TOKENISER_FILES = ("source.spm", "target.spm", "vocab.json", "tokenizer_config.json")
_TARGET_VOCABULARY = "target_vocab.json"
_SHARED, _HEAD = "model.shared.weight", "lm_head.weight"
_ENCODER, _DECODER = (f"model.{side}.embed_tokens.weight" for side in ("encoder", "decoder"))


class Marian(Family):
    def __init__(self, name: str, folder: Path, languages: LanguagePair) -> None:
        super().__init__(name, folder, languages)
        self._source, self._target = (_pieces(folder / f"{side}.spm") for side in ("source", "target"))
        self._readable, self._writable = _vocabularies(folder)
        declared = read_json(folder / "tokenizer_config.json")
        source, target = (str(declared.get(key) or "") for key in ("source_lang", "target_lang"))
        # A model with several target languages is told which one by a token such as >>fra<<.
        labels = [token for token in self._readable if token.startswith(">>") and token.endswith("<<")]
        listed = [label for label in labels_of(name) if label in self._readable]
        label = best_label(languages.target_locale, listed) or best_label(languages.target_locale, labels)
        self._label = [label] if label else []
        if not may_cover(source, languages.source) or not (label or may_cover(target, languages.target)):
            raise self.refuse(f"it has {source}-{target}")
        has_other_script = any(names(one, languages.target) for one in labels)
        if labels and not label and (has_other_script or not names(target, languages.target)):
            raise self.refuse("its targets are " + ", ".join(one[2:-2] for one in sorted(labels)[:40]))

    def source_tokens(self, text: str) -> list[str]:
        return [*self._label, *self._tokens(self._source, self._readable, text), self.end]

    def target_tokens(self, text: str) -> list[str]:
        return self._tokens(self._target, self._writable, text)

    def can_read(self, text: str) -> bool:
        return self.unknown not in self._tokens(self._source, self._readable, text)

    def _tokens(self, pieces: SentencePieceProcessor, vocabulary: dict[str, int], text: str) -> list[str]:
        return [token if token in vocabulary else self.unknown for token in pieces.encode(text, out_type=str)]

    @staticmethod
    def convert(checkpoint: Path, folder: Path) -> None:
        from ctranslate2 import specs

        from docweft.runtime.checkpoint import Checkpoint, save_int8

        config, weights = read_json(checkpoint / "config.json"), Checkpoint(checkpoint)
        is_separate = read_json(checkpoint / "tokenizer_config.json").get("separate_vocabs", False)
        for name in (*_TOKENISER_FILES, *[_TARGET_VOCABULARY] * is_separate):
            shutil.copyfile(checkpoint / name, folder / name)
        readable, writable = _vocabularies(folder)
        _check_vocabulary(_pieces(folder / "source.spm"), readable)
        activation = {"swish": "SWISH", "silu": "SWISH"}.get(
            name := config["activation_function"], name.upper()
        )
        spec = specs.TransformerSpec.from_config(
            (config["encoder_layers"], config["decoder_layers"]),
            config["encoder_attention_heads"],
            pre_norm=False,
            activation=specs.Activation[activation],
        )
        source_rows, target_rows = list(readable.values()), list(writable.values())
        encoder, decoder, head = _embeddings(weights, config)
        spec.encoder.embeddings[0].weight = weights[encoder][source_rows]
        spec.decoder.embeddings.weight = weights[decoder][target_rows]
        spec.decoder.projection.weight = weights[head][target_rows]
        bias = np.zeros(len(writable), np.float32)
        if "final_logits_bias" in weights:
            bias += weights["final_logits_bias"][0, target_rows]
        # The decoder starts from <pad>, which it must never write.
        bias[list(writable).index("<pad>")] = -1e4
        spec.decoder.projection.bias, spec.config.decoder_start_token = bias, "<pad>"
        for side in ("encoder", "decoder"):
            _fill_stack(getattr(spec, side), side, weights, config)
        spec.register_source_vocabulary(list(readable))
        spec.register_target_vocabulary(list(writable))
        # It was trained to write only what the target's own tokeniser gives, so it needs no word list.
        target = _pieces(folder / "target.spm")
        own = set(target.id_to_piece(list(range(len(target)))))
        write_shortlist(shortlist_path(folder), list(readable), list(writable), own)
        save_int8(spec, folder)


def _pieces(path: Path) -> SentencePieceProcessor:
    return SentencePieceProcessor(model_proto=path.read_bytes())


def _vocabularies(folder: Path) -> tuple[dict[str, int], dict[str, int]]:
    """Of the source and of the target, which are mostly one."""
    source, target = read_json(folder / "vocab.json"), folder / _TARGET_VOCABULARY
    return source, read_json(target) if target.is_file() else source


def _check_vocabulary(pieces: SentencePieceProcessor, vocabulary: dict[str, int]) -> None:
    """Some models on the hub had two vocabularies and kept the target's alone. They write nonsense."""
    if sum(pieces.id_to_piece(number) in vocabulary for number in range(len(pieces))) < len(pieces) / 2:
        raise ModelError(
            "the checkpoint is faulty: its vocab.json lacks most of the pieces of its source.spm"
        )


def _embeddings(weights: Any, config: dict[str, Any]) -> list[str]:
    """The names of the encoder's, the decoder's and the output layer's.

    Of those that are tied, a checkpoint keeps any one, and may keep a stale `lm_head` beside it.
    """
    is_shared, is_tied = (
        config.get(key, True) for key in ("share_encoder_decoder_embeddings", "tie_word_embeddings")
    )
    common = [_SHARED, _ENCODER, _DECODER] if is_shared else []
    if is_tied:
        choices = [[*common, own, _HEAD] for own in (_ENCODER, _DECODER, _DECODER)]
        choices[0] = choices[0] if is_shared else [_ENCODER]
    else:
        choices = [[_ENCODER, *common], [_DECODER, *common], [_HEAD]]
    return [next(filter(weights.__contains__, each), each[0]) for each in choices]


def _fill_stack(stack: Any, side: str, weights: Any, config: dict[str, Any]) -> None:
    width = config["d_model"]
    stack.scale_embeddings = width**0.5 if config.get("scale_embedding") else 1.0
    angles = np.arange(config["max_position_embeddings"])[:, None] / 10000 ** (np.arange(0, width, 2) / width)
    stack.position_encodings.encodings = np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)
    for number, layer in enumerate(stack.layer):
        block = f"model.{side}.layers.{number}"
        attentions = [(layer.self_attention, "self_attn")]
        if side == "decoder":
            attentions.append((layer.attention, "encoder_attn"))
        for attention, name in attentions:
            weights.fill_attention(
                attention, *(f"{block}.{name}.{part}_proj" for part in ("q", "k", "v", "out"))
            )
            weights.fill_norm(attention.layer_norm, f"{block}.{name}_layer_norm")
        weights.fill_linear(layer.ffn.linear_0, f"{block}.fc1")
        weights.fill_linear(layer.ffn.linear_1, f"{block}.fc2")
        weights.fill_norm(layer.ffn.layer_norm, f"{block}.final_layer_norm")
