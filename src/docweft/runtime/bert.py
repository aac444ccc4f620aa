"""Reads the encoder of a BERT or RoBERTa checkpoint into CTranslate2."""

import json
from pathlib import Path

import numpy as np
from ctranslate2 import specs

from docweft.runtime.checkpoint import Checkpoint

_ROWS_AT_ONCE = 4096


def convert_encoder(
    source: Path, weights: Checkpoint, folder: Path, *, layers: int | None = None, prefix: str = ""
) -> tuple[np.ndarray, np.ndarray]:
    """Its tokens are its ids. Returns the word embeddings in int8, and what each row was multiplied by.

    Weights are rounded as they are read: CTranslate2 would need two copies of them all in floating point.
    """
    config = json.loads((source / "config.json").read_bytes())
    encoder = specs.TransformerEncoderSpec(
        layers or config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = config["vocab_size"]
    table, scale = np.empty((words, config["hidden_size"]), np.int8), np.empty(words, np.float32)
    for start in range(0, words, _ROWS_AT_ONCE):
        some = slice(start, min(start + _ROWS_AT_ONCE, words))
        table[some], scale[some] = _rounded(weights.rows(f"{prefix}embeddings.word_embeddings.weight", some))
    encoder.embeddings[0].weight, encoder.embeddings[0].weight_scale = table, scale
    first_position = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
    # Every token is of the first type, so that type's vector can ride on the positions.
    encoder.position_encodings.encodings = (
        weights[f"{prefix}embeddings.position_embeddings.weight"][first_position:]
        + weights[f"{prefix}embeddings.token_type_embeddings.weight"][0]
    )
    weights.fill_norm(encoder.layernorm_embedding, f"{prefix}embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name = f"{prefix}encoder.layer.{number}"
        parts = ("self.query", "self.key", "self.value", "output.dense")
        weights.fill_attention(layer.self_attention, *(f"{name}.attention.{part}" for part in parts))
        weights.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
        weights.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        weights.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        weights.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")
        for linear in (*layer.self_attention.linear, layer.ffn.linear_0, layer.ffn.linear_1):
            linear.weight, linear.weight_scale = _rounded(linear.weight)
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(number) for number in range(words)])
    spec.config.unk_token = "3"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.save(str(folder))
    return table, scale


def _rounded(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    largest = np.abs(rows).max(axis=1)
    scale = 127 / np.where(largest > 1e-30, largest, np.float32(127))
    return np.rint(rows * scale[:, None]).astype(np.int8), scale
