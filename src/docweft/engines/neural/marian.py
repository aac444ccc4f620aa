"""Marian: the OPUS-MT models."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from sentencepiece import SentencePieceProcessor

from docweft.document import LanguagePair
from docweft.engines.neural.family import Family, read_json
from docweft.errors import InputError, ModelError
from docweft.formats.tags import closest
from docweft.language.codes import language_code, language_locale

_TOKENISER_FILES = ("source.spm", "target.spm", "vocab.json", "tokenizer_config.json")


class Marian(Family):
    def __init__(self, name: str, folder: Path, languages: LanguagePair) -> None:
        super().__init__(name, folder, languages)
        self._source = SentencePieceProcessor(model_proto=(folder / "source.spm").read_bytes())
        self._target = SentencePieceProcessor(model_proto=(folder / "target.spm").read_bytes())
        self._vocabulary = read_json(folder / "vocab.json")
        # A model with several target languages is told which one by a token such as >>fra<<.
        labels = [token for token in self._vocabulary if token.startswith(">>") and token.endswith("<<")]
        own = sorted((label for label in labels if _single(label[2:-2]) == languages.target), key=len)
        best = closest(languages.target_locale, (language_locale(label[2:-2]) for label in own))
        self._label = [label for label in own if language_locale(label[2:-2]) in best][:1] or own[:1]
        declared = read_json(folder / "tokenizer_config.json")
        source, target = (_single(declared.get(key) or "") for key in ("source_lang", "target_lang"))
        if source not in (None, languages.source) or (
            target not in (None, languages.target) and not self._label
        ):
            raise self.refuse(f"it has {declared.get('source_lang')}-{declared.get('target_lang')}")
        if labels and not self._label and target is None:
            raise self.refuse("its targets are " + ", ".join(label[2:-2] for label in labels))

    def source_tokens(self, text: str) -> list[str]:
        return [*self._label, *self._tokens(self._source, text), self.end]

    def target_tokens(self, text: str) -> list[str]:
        return self._tokens(self._target, text)

    def can_read(self, text: str) -> bool:
        return self.unknown not in self._tokens(self._source, text)

    def _tokens(self, pieces: SentencePieceProcessor, text: str) -> list[str]:
        return [
            token if token in self._vocabulary else self.unknown
            for token in pieces.encode(text, out_type=str)
        ]

    @staticmethod
    def convert(checkpoint: Path, folder: Path) -> None:
        from ctranslate2 import specs

        from docweft.runtime.checkpoint import Checkpoint, save_int8

        config, weights = read_json(checkpoint / "config.json"), Checkpoint(checkpoint)
        if not config.get("share_encoder_decoder_embeddings", True):
            raise ModelError("Marian models with separate source and target vocabularies are not supported")
        for name in _TOKENISER_FILES:
            shutil.copyfile(checkpoint / name, folder / name)
        ids = read_json(folder / "vocab.json")
        # <pad> only starts the decoder from a zero vector, which CTranslate2 can do without a token.
        tokens = sorted(ids.keys() - {"<pad>"}, key=ids.get)
        rows = [ids[token] for token in tokens]
        activation = {"swish": "SWISH", "silu": "SWISH"}.get(
            name := config["activation_function"], name.upper()
        )
        spec = specs.TransformerSpec.from_config(
            (config["encoder_layers"], config["decoder_layers"]),
            config["encoder_attention_heads"],
            pre_norm=False,
            activation=specs.Activation[activation],
        )
        # The embeddings are tied, and a checkpoint keeps any one of their names.
        tied = ("model.shared.weight", "model.encoder.embed_tokens.weight", "lm_head.weight")
        embeddings = weights[next(filter(weights.__contains__, tied), tied[0])][rows]
        spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = embeddings
        spec.decoder.projection.weight = embeddings
        if "final_logits_bias" in weights:
            spec.decoder.projection.bias = weights["final_logits_bias"][0, rows]
        spec.decoder.start_from_zero_embedding = True
        for side in ("encoder", "decoder"):
            _fill_stack(getattr(spec, side), side, weights, config)
        spec.register_source_vocabulary(tokens)
        spec.register_target_vocabulary(tokens)
        spec.config.decoder_start_token = Marian.end
        save_int8(spec, folder)


def _single(name: str) -> str | None:
    """The language that a model's own label names; None for a group, such as ROMANCE, gem or fr+it."""
    try:
        code = language_code(name)
    except InputError:
        return None
    return code if len(code) == 2 else None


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
