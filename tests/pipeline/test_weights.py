import numpy as np
import pytest
from safetensors.numpy import load

from emocause.pipeline.weights import pack_weights, unpack_weights


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("encoder.tokens.embedding.weight", np.int8),
        ("encoder.transformer.layers.0.out.weight", np.int8),
        ("encoder.transformer.position.weight", np.float16),
        ("encoder.over_states.tokens.weight", np.float16),
    ],
)
def test_only_the_large_matrices_are_stored_in_8_bits(name, kind):
    weight = np.random.default_rng(0).normal(size=(5, 16)) * np.arange(5)[:, None]
    packed = pack_weights({name: weight.astype(np.float32)})
    assert load(packed)[name].dtype == kind
    assert (abs(unpack_weights(packed)[name] - weight).max(1) <= abs(weight).max(1) / 250).all()
