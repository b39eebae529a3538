import os
from pathlib import Path

import pytest

import emocause


@pytest.fixture(scope="session")
def bundled():
    return emocause.load(threads=1)


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("EMOCAUSE_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not (folder / "zh").is_dir():
        pytest.skip("the corpora are absent: set EMOCAUSE_DATA to the folder that holds zh/")
    return folder


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parent / "fixtures"
