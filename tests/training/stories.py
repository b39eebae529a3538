"""Tiny labelled stories that a tiny network can learn."""

import random
from dataclasses import replace

from emocause import Document
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS, Post
from emocause.training.accurate_mixture import FrozenMixture
from emocause.training.accurate_recipe import AccurateRecipe
from emocause.training.loop import Schedule
from emocause.training.teacher import build_tokenizer

FILLERS = ["今天周一", "门是开的", "他在家里"]
EVENTS = {"happiness": ("中了奖", "高兴"), "sadness": ("丢了狗", "难过")}
TOKENIZER = build_tokenizer(
    ["[UNK]", "[CLS]", "[SEP]", *dict.fromkeys("".join(FILLERS) + "中了奖高兴丢狗难过很，。")]
)
SMALL = {"lstm_hidden": 8, "edge_hidden": 4, "pair_hidden": 8, "phrase_hidden": 16}
SMALL |= {"token_dropout": 0, "clause_dropout": 0}
TINY_TEACHER = AccurateRecipe(
    architecture=replace(AccurateRecipe().architecture, width=16, state_width=32, **SMALL),
    warm_up=Schedule(epochs=1, learning_rate=2e-2),
    schedule=Schedule(epochs=6, learning_rate=2e-2),
    mixture=FrozenMixture(everyday=0.6, neutral=1, batch=8),
)


def story(rng):
    label = rng.choice(list(EVENTS))
    event, cue = EVENTS[label]
    clauses = [*rng.sample(FILLERS, rng.randrange(3)), event, f"很{cue}"]
    rng.shuffle(clauses)
    text = "，".join(clauses) + "。"

    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words)}

    emotion = {"label": label, "clause": span(f"很{cue}"), "cue": span(cue)}
    emotion["causes"] = [{"clause": span(event), "phrase": span(event)}]
    return Document.from_dict({"text": text, "emotions": [emotion]})


def labelled_pair(story, number):
    ((emotion, cause),) = story.pairs
    clauses = story.text.rstrip("。").split("，")
    return LabelledPair(
        id=str(number),
        clauses=tuple(map(tuple, clauses)),
        emotion=clauses.index(emotion.clause.text),
        causes=(clauses.index(cause.clause.text),),
        categories=frozenset([emotion.label]),
        conditional=emotion.label == "sadness",
    )


def side(seed, size):
    rng = random.Random(seed)
    stories = [story(rng) for _ in range(size)]
    neutral = [Document(text="，".join(rng.sample(FILLERS, 2))) for _ in range(size // 4)]
    posts = [Post("很高兴", ("happiness",)), Post(FILLERS[0], ())]
    corpora = dict.fromkeys([*REVIEW_SETS, "weibo", "weibo-virus", "brighter"], posts)
    conditions = [labelled_pair(story, 0) for story in stories[:5]]
    return Side(stories, neutral, stories[:5], stories[:5], stories[:5], corpora, conditions)
