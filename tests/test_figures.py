import json

import card

from emocause.pipeline.folder import open_model


def test_the_stored_figures_were_measured_on_the_bundled_weights():
    summary = json.loads((card.ROOT / "benchmarks/results/fast/summary.json").read_bytes())
    assert summary["bundled_checksums"] == open_model("fast").manifest.checksums


def test_the_card_shows_the_stored_figures():
    assert card.section() in card.CARD.read_text("utf-8")
