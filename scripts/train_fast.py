"""Train `fast`."""

from pathlib import Path

from emocause.training.command import train_bundled
from emocause.training.recipes import BASE_LEAVES_OUT, FAST

if __name__ == "__main__":
    train_bundled(FAST, Path(__file__).parent.parent / "data", BASE_LEAVES_OUT)
