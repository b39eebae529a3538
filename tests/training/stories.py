"""Tiny labelled stories that a tiny network can learn."""

import random

from emocause import Document
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.partition import Side
from emocause.corpora.posts import REVIEW_SETS, Post
from emocause.training.teacher import build_tokenizer

FILLERS = ["今天周一", "门是开的", "他在家里"]
EVENTS = {"happiness": ("中了奖", "高兴"), "sadness": ("丢了狗", "难过")}
TOKENIZER = build_tokenizer(
    ["[UNK]", "[CLS]", "[SEP]", *dict.fromkeys("".join(FILLERS) + "中了奖高兴丢狗难过很，。")]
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
