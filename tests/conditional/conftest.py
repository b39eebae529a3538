import random

import pytest

from emocause.corpora.conditional import LabelledPair

EVENTS = {"happiness": ("中奖", "高兴"), "sadness": ("丢狗", "难过"), "fear": ("地震", "害怕")}


@pytest.fixture(scope="session")
def pairs():
    """Documents of every layout. Each clause ends in a word that names its document."""
    rng, made = random.Random(0), []
    for number in range(120):
        category = rng.choice(list(EVENTS))
        count = rng.randint(1, 9)
        emotion = rng.randrange(count)
        causes = sorted(rng.sample(range(count), rng.randint(1, min(count, 3))))
        clauses = [[f"词{rng.randrange(12)}"] for _ in range(count)]
        for cause in causes:
            clauses[cause].append(EVENTS[category][0])
        clauses[emotion].append(EVENTS[category][1])
        if number % 3 == 0:
            clauses[causes[0]].append("偏偏")
        words = tuple((*clause, f"文{number}") for clause in clauses)
        categories = frozenset([category])
        made.append(
            LabelledPair(str(number), words, emotion, tuple(causes), categories, number % 3 == 0)
        )
    return made
