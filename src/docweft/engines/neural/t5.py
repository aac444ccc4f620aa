"""T5: one model for several tasks, each named by a prefix."""

import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

from docweft.document import LanguagePair
from docweft.engines.neural.family import Family, read_json
from docweft.engines.neural.shortlists import pieces_of, shortlist_path, write_shortlist
from docweft.errors import ModelError

_PIECES = "spiece.model"


class T5(Family):
    def __init__(self, name: str, folder: Path, languages: LanguagePair) -> None:
        super().__init__(name, folder, languages)
        prefixes = _prefixes(self.config)
        if languages not in prefixes:
            known = ", ".join(map("-".join, prefixes))
            raise self.refuse(f"it has {known}" if known else "its config.json names no translation task")
        self._pieces = SentencePieceProcessor(model_proto=(folder / _PIECES).read_bytes())
        self._prefix = self.target_tokens(prefixes[languages])

    def source_tokens(self, text: str) -> list[str]:
        return [*self._prefix, *self.target_tokens(text), self.end]

    def target_tokens(self, text: str) -> list[str]:
        return list(self._pieces.encode(text, out_type=str, emit_unk_piece=True))

    @staticmethod
    def convert(checkpoint: Path, folder: Path) -> None:
        from ctranslate2 import specs

        from docweft.runtime.checkpoint import Checkpoint, save_int8

        config, weights = read_json(checkpoint / "config.json"), Checkpoint(checkpoint)
        activations = {"relu": specs.Activation.RELU, "gated-gelu": specs.Activation.GELUTanh}
        feed_forward = config.get("feed_forward_proj", "relu")
        if feed_forward not in activations:
            raise ModelError(f"T5 models with feed_forward_proj={feed_forward} are not supported")
        spec = specs.TransformerSpec.from_config(
            (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
            config["num_heads"],
            pre_norm=True,
            activation=activations[feed_forward],
            ffn_glu=feed_forward != "relu",
            relative_attention_bias=True,
            rms_norm=True,
        )
        spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
        weights.fill_linear(spec.decoder.projection, "lm_head" if "lm_head.weight" in weights else "shared")
        if config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True)):
            spec.decoder.scale_outputs = config["d_model"] ** -0.5
        for side in ("encoder", "decoder"):
            _fill_stack(
                getattr(spec, side), side, weights, config.get("relative_attention_max_distance", 128)
            )
        _balance_output_layer(spec.decoder)

        shutil.copyfile(checkpoint / _PIECES, folder / _PIECES)
        pieces = SentencePieceProcessor(model_proto=(folder / _PIECES).read_bytes())
        tokens = pieces.id_to_piece(list(range(len(pieces))))
        tokens += [f"<extra_id_{number}>" for number in range(config["vocab_size"] - len(tokens))]
        spec.register_source_vocabulary(tokens)
        spec.register_target_vocabulary(tokens)
        spec.config.bos_token = spec.config.decoder_start_token = tokens[0]
        spec.config.layer_norm_epsilon = config.get("layer_norm_epsilon", 1e-6)
        for language in dict.fromkeys(target for _, target in _prefixes(config)):
            own = pieces_of(language, partial(pieces.encode, out_type=str), tokens, weights["shared.weight"])
            write_shortlist(shortlist_path(folder, language), tokens, tokens, own)
        save_int8(spec, folder)


def _prefixes(config: dict[str, Any]) -> dict[tuple[str, ...], str]:
    """By language pair."""
    return {
        pair.groups(): task.get("prefix", "")
        for key, task in (config.get("task_specific_params") or {}).items()
        if (pair := re.fullmatch(r"translation_(\w+)_to_(\w+)", key))
    }


def _balance_output_layer(decoder: Any) -> None:
    """The same probabilities from numbers that round better: in int8, a third of the error.

    T5's embeddings share a large mean, which the softmax ignores. A few of their columns, and of the last
    norm's gains, dwarf the others, so each column and its gain are made alike in size.
    """
    import numpy as np

    weights = decoder.projection.weight - decoder.projection.weight.mean(axis=0)
    rows = weights / (np.linalg.norm(weights, axis=1, keepdims=True) + 1e-9)
    shift = np.sqrt((np.abs(decoder.layer_norm.gamma) + 1e-6) / (np.linalg.norm(rows, axis=0) + 1e-9))
    decoder.projection.weight = weights * shift
    decoder.layer_norm.gamma = decoder.layer_norm.gamma / shift


def _fill_stack(stack: Any, side: str, weights: Any, max_distance: int) -> None:
    import numpy as np

    stack.scale_embeddings = False
    weights.fill_norm(stack.layer_norm, f"{side}.final_layer_norm")
    for number, layer in enumerate(stack.layer):
        block = f"{side}.block.{number}.layer"
        attentions = [(layer.self_attention, "SelfAttention")]
        if side == "decoder":
            attentions.append((layer.attention, "EncDecAttention"))
        for position, (attention, name) in enumerate(attentions):
            attention.queries_scale = 1.0
            weights.fill_attention(attention, *(f"{block}.{position}.{name}.{part}" for part in "qkvo"))
            weights.fill_norm(attention.layer_norm, f"{block}.{position}.layer_norm")
        # Every layer uses the first one's position bias.
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        layer.self_attention.relative_attention_bias = bias
        layer.self_attention.relative_attention_max_distance = np.int32(max_distance)

        last = f"{block}.{len(attentions)}"
        weights.fill_norm(layer.ffn.layer_norm, f"{last}.layer_norm")
        weights.fill_linear(layer.ffn.linear_1, f"{last}.DenseReluDense.wo")
        if hasattr(layer.ffn, "linear_0_noact"):
            weights.fill_linear(layer.ffn.linear_0, f"{last}.DenseReluDense.wi_0")
            weights.fill_linear(layer.ffn.linear_0_noact, f"{last}.DenseReluDense.wi_1")
        else:
            weights.fill_linear(layer.ffn.linear_0, f"{last}.DenseReluDense.wi")
