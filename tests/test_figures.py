import card
import pytest
from summaries import stored

from emocause.pipeline.folder import open_model


@pytest.mark.parametrize(("run", "model"), [("fast", "fast-zh"), ("english", "fast-en")])
def test_the_stored_figures_were_measured_on_the_bundled_weights(run, model):
    assert stored(run)["bundled_checksums"] == open_model(model).manifest.checksums


@pytest.mark.parametrize("model", ["accurate", "fast"])
def test_the_models_were_compared_with_their_bundled_weights(model):
    measured = stored("accurate-unseen")[model]
    assert measured["checksums"] == open_model(model).manifest.checksums


@pytest.mark.parametrize("model", card.SECTIONS)
def test_the_card_shows_the_stored_figures(model):
    assert card.SECTIONS[model]() in (card.SHIPPED / model / "README.md").read_text("utf-8")
