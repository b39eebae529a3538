"""Train `accurate`."""

from pathlib import Path

from emocause.training.command import train_bundled
from emocause.training.recipes import ACCURATE, BASE_LEAVES_OUT

if __name__ == "__main__":
    train_bundled(ACCURATE, Path(__file__).parent.parent / "data", BASE_LEAVES_OUT)
