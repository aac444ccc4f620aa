"""Reads the encoder of a BERT or RoBERTa checkpoint into CTranslate2."""

import json
from pathlib import Path

from ctranslate2 import specs

from docweft.runtime.checkpoint import Checkpoint, save_int8


def convert_encoder(
    source: Path, weights: Checkpoint, folder: Path, *, layers: int | None = None, prefix: str = ""
) -> None:
    """Its tokens are its ids. The word embeddings in `weights` are spoilt, as they are scaled in place."""
    config = json.loads((source / "config.json").read_bytes())
    encoder = specs.TransformerEncoderSpec(
        layers or config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights[f"{prefix}embeddings.word_embeddings.weight"]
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
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    spec.config.unk_token = "3"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    save_int8(spec, folder)
