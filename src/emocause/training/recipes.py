"""The recipes of the bundled models."""

from dataclasses import replace

from emocause.evaluation.measures import Goal
from emocause.networks.mgsag import Architecture
from emocause.networks.transformer import TransformerShape
from emocause.pipeline.folder import Pretrained
from emocause.pipeline.pretrained import CHINESE_BERT
from emocause.text.language import NAMES
from emocause.text.reading import BOTH
from emocause.training.encoders import Distilled, Frozen, Stored, Tuned
from emocause.training.judge import JudgeRecipe
from emocause.training.loop import Schedule
from emocause.training.mixture import Draw
from emocause.training.recipe import Lesson, Recipe, Stage
from emocause.training.small_judge import SmallJudgeRecipe

MULTILINGUAL = Pretrained(
    model="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    layers=(12,),
)


def _scaled(draws: tuple[Draw, ...], by: float) -> tuple[Draw, ...]:
    return tuple(replace(draw, share=draw.share * by) for draw in draws)


_REAL = (Draw("labelled-en", courtesy=0.08), Draw("labelled-zh", courtesy=0.05))
_KINDS = (Draw("kinds-en", courtesy=0.08), Draw("kinds-zh", courtesy=0.05))
_WRITTEN = (
    *(Draw(name, 0.3) for name in ("written-zh", "hard-zh", "written-en", "hard-en")),
    Draw("conditional-en", 0.1),
)
_STORIES = (
    Draw("news", 0.6),
    Draw("news", 0.6, crop=4),
    Draw("news-neutral", 0.25, crop=4),
    Draw("ceac", 0.25, crop=2),
    Draw("reman", 1.5),
    Draw("stimulus"),
)
_WHOLE_TEXT_LABELS = (
    Draw("dynasent", 0.4, longest=200),
    Draw("complaint-tweets", 0.4),
    Draw("apps", 0.2, longest=200),
    *(Draw(name, 0.12, longest=200, posts="emotional") for name in ("oats-food", "oats-courses")),
    Draw("tweeteval", 0.08),
    Draw("goemotions", 0.025, posts="emotional"),
    Draw("crowd-envent", 0.15, longest=150),
    Draw("shopping", 0.045, longest=70),
    Draw("takeaway", 0.1, longest=50),
    Draw("hotel", 0.1, longest=90),
    *(Draw(name, 0.15, longest=90) for name in ("weibo", "weibo-virus", "brighter-zh")),
)
_BASE_GOALS = (
    Goal("labelled-en", "pair_f1", 450, weight=2),
    Goal("labelled-zh", "pair_f1", 350, weight=2),
    Goal("news", "pair_f1"),
    Goal("reman", "cause_token_f1", weight=0.5),
    Goal("stimulus", "cause_token_f1", weight=0.25),
    Goal("dynasent", "polarity_agreement", 400),
    Goal("complaint-tweets", "complaints_explained"),
    Goal("shopping", "complaints_explained", 150),
    Goal("labelled-en", "neutral_called_negative", 200, at_most=0.13),
    Goal("apps", "five_stars_called_negative", at_most=0.06),
)
# Short texts teach polarity in the fewest tokens.
_SHORT_TEXTS = (
    Draw("dynasent", 0.6, longest=110),
    Draw("complaint-tweets", 0.6),
    Draw("apps", longest=160, posts="negative"),
    *(Draw(name, 0.9, longest=140, posts="negative") for name in ("oats-food", "oats-courses")),
    *(Draw(name, 0.25, longest=80, posts="positive") for name in ("oats-food", "oats-courses")),
    Draw("tweeteval", 0.1, longest=100),
    Draw("goemotions", 0.04, longest=60, posts="emotional"),
    Draw("crowd-envent", 0.25, longest=80),
    Draw("shopping", 0.18, longest=35),
    Draw("takeaway", 0.25, longest=25),
    *(Draw(name, 0.2, longest=45) for name in ("weibo", "weibo-virus", "brighter-zh")),
)
_CORRECTING = (
    *(Draw("labelled-en", 0.8, courtesy=0.08), Draw("labelled-zh", 0.6, courtesy=0.05)),
    *(Draw(f"corrected-{code}", 1.3, courtesy=0.05) for code in ("en", "zh")),
    *(Draw(f"mended-{code}", 1.5, courtesy=0.05) for code in ("en", "zh")),
    *_scaled(_KINDS, 1.5),
    *_scaled(_WRITTEN, 0.5),
    *(Draw("news", 0.8), Draw("news", crop=4), *_scaled(_STORIES[2:], 0.6)),
    *_SHORT_TEXTS,
)
_CORRECTED_GOALS = (
    *_BASE_GOALS,
    *(Goal(f"mended-{code}", "pair_and_label_f1") for code in ("en", "zh")),
)
# After so many short complaints, one small fault outscores all the praise of a long review.
_BALANCING = (
    *(Draw("labelled-zh", 0.9, courtesy=0.05), Draw("labelled-en", 0.5, courtesy=0.08)),
    Draw("hotel", 0.3, longest=220, posts="positive"),
    Draw("hotel", 0.15, longest=220, posts="negative"),
    Draw("shopping", 0.06, longest=130),
    Draw("apps", 0.2, longest=300),
    *(Draw(f"{kind}-{code}", 0.4) for kind in ("mended", "kinds") for code in ("en", "zh")),
    *(Draw("news", 0.3), Draw("news", 0.6, crop=4), Draw("reman", 0.5), Draw("stimulus", 0.3)),
)
_BALANCED_GOALS = (
    *(goal for goal in _CORRECTED_GOALS if goal.measure != "neutral_called_negative"),
    Goal("labelled-en", "neutral_called_negative", 200, at_most=0.15),
    Goal("hotel", "polarity_agreement", 100),
)
BASE_LEAVES_OUT = (1, 5, 9)
"""No bundled model sees these folds of the benchmark, so each can be scored on them."""

BASE = Recipe(
    "base/1",
    BOTH,
    Tuned(
        MULTILINGUAL,
        Architecture(
            state_width=384,
            transformer=TransformerShape(),
            phrase_hidden=96,
            graph_layers=1,
            token_dropout=0.1,
            clause_dropout=0.1,
        ),
    ),
    (
        Stage(
            Schedule(3, 1e-3),
            _REAL + _KINDS + _WRITTEN + _STORIES + _WHOLE_TEXT_LABELS,
            _BASE_GOALS,
        ),
        Stage(Schedule(3, 1e-3, seed=1), _CORRECTING, _CORRECTED_GOALS, polarity=1.5),
        Stage(Schedule(1, 5e-4, seed=2), _BALANCING, _BALANCED_GOALS, polarity=0.5),
    ),
)

_PEOPLE = (
    *(Draw(f"chats-{code}", 2) for code in ("en", "zh")),
    *(Draw(f"experiencers-{code}", 2) for code in ("en", "zh")),
    *(Draw("diaasq-threads", 0.7), Draw("mecad-dialogues", 0.5)),
    *(Draw("ceac-experiencers", 0.4, crop=2), Draw("reman", 1.5)),
)
_REMEMBERING = (
    *(Draw("labelled-en", 0.5, courtesy=0.08), Draw("labelled-zh", 0.6, courtesy=0.05)),
    *(
        Draw(f"{kind}-{code}", 0.4)
        for kind in ("corrected", "mended", "kinds")
        for code in ("en", "zh")
    ),
    *_BALANCING[2:6],
    *_scaled(_SHORT_TEXTS, 0.25),
    *(
        Draw("news", 0.8),
        Draw("news", crop=4),
        Draw("news-neutral", 0.15, crop=4),
        Draw("stimulus", 0.5),
    ),
)
_PEOPLE_GOALS = (
    *_BALANCED_GOALS,
    *(Goal(f"chats-{code}", "turn_pair_f1") for code in ("en", "zh")),
    *(Goal(f"experiencers-{code}", "pair_f1", weight=0.5) for code in ("en", "zh")),
    Goal("mecad-dialogues", "turn_pair_f1", weight=0.25),
    *(
        Goal(name, "experiencer_overlaps", 150, weight=0.5)
        for name in ("ceac-experiencers", "reman")
    ),
)
# Written chats alone leave real customers' turns missed, and real agents' scripts marked.
_SUPPORT = (
    *(Draw("replayed-en", 0.6), Draw("replayed-zh", 0.4)),
    *(Draw(f"named-chats-{code}", 0.7) for code in ("en", "zh")),
    *(Draw(f"staff-{code}", 1.5) for code in ("en", "zh")),
    *_scaled(_PEOPLE[2:], 0.4),
    *(Draw("labelled-en", 0.2, courtesy=0.08), Draw("labelled-zh", 0.4, courtesy=0.05)),
    *_scaled(_REMEMBERING[2:], 0.55),
)
_SUPPORT_GOALS = (
    *_PEOPLE_GOALS,
    *(Goal(f"replayed-{code}", "turn_pair_f1", 150) for code in ("en", "zh")),
    # What base/1 scores, so that learning conversations costs no complaints.
    Goal("shopping", "complaints_explained", 150, at_least=0.913),
)
BASE_WITH_PEOPLE = Recipe(
    "base/2",
    BOTH,
    Stored(BASE.name, experiencer_hidden=64),
    (
        Stage(Schedule(4, 8e-4, seed=3), _PEOPLE + _REMEMBERING, _PEOPLE_GOALS, polarity=0.75),
        Stage(Schedule(1, 4e-4, seed=4), _SUPPORT, _SUPPORT_GOALS, polarity=0.75, kept=0.75),
    ),
)
"""It goes on from the folder that `BASE` writes, and adds conversations and experiencers."""

# Nine layers, since twelve would make `extract` too slow.
_JUDGE = JudgeRecipe("judge/1", MULTILINGUAL.model_copy(update={"layers": (9,)}), Schedule(2, 1e-3))
JUDGE = (_JUDGE, replace(_JUDGE, schedule=Schedule(2, 6e-4, seed=1)))
"""Its two stages."""

_EVERYDAY = (
    Draw("labelled-zh", courtesy=0.05),
    *(Draw(f"{kind}-zh") for kind in ("corrected", "mended", "kinds", "written", "hard")),
)
_FEW_POSTS = (
    Draw("takeaway", most=1200, longest=40),
    Draw("hotel", most=400, longest=130),
    Draw("shopping", most=2200, longest=50),
    Draw("weibo", longest=70),
    Draw("weibo-virus", most=2000, longest=70),
    Draw("brighter-zh", most=600, longest=70),
)
_CEAC, _NEUTRAL_NEWS = Draw("ceac", crop=3), Draw("news-neutral", most=600, crop=3)
_EVERYDAY_GOALS = (Goal("labelled-zh", "pair_f1", 350), Goal("mended-zh", "pair_and_label_f1"))
_NEWS_GOALS = (
    *_EVERYDAY_GOALS,
    Goal("news", "pair_f1", weight=2),
    Goal("weibo-virus", "emotional_with_emotion", 120, at_least=0.68),
    Goal("weibo-virus", "neutral_with_emotion", at_most=0.2),
)
# The first stage sees no benchmark text, so every fold shares it.
ACCURATE = Recipe(
    "accurate-zh/2",
    "zh",
    Frozen(
        CHINESE_BERT.model_copy(update={"layers": (8,)}),
        Architecture(
            state_width=768,
            top_layers=TransformerShape(2, 0, feed_forward=3072),
            phrase_hidden=64,
            graph_layers=1,
            token_dropout=0.3,
            clause_dropout=0.2,
        ),
        _EVERYDAY,
    ),
    (
        Stage(Schedule(1, 1e-3), (*_EVERYDAY, *_FEW_POSTS, _CEAC), _EVERYDAY_GOALS, polarity=0.75),
        Stage(
            Schedule(2, 1e-3),
            (Draw("news"), *_scaled(_EVERYDAY, 0.2), *_scaled((*_FEW_POSTS, _NEUTRAL_NEWS), 0.12)),
            _NEWS_GOALS,
            polarity=0.5,
        ),
    ),
)

_BASE = Stored("base")
_MARKED = (
    *(
        Draw(f"{kind}-{code}", share, courtesy=0.06)
        for kind, share in {"labelled": 1, "corrected": 1, "mended": 2, "kinds": 2}.items()
        for code in NAMES
    ),
    *(
        Draw(f"{kind}-{code}", 1 if kind in ("written", "hard") else 0.5)
        for kind in ("written", "hard", "chats", "named-chats", "staff", "experiencers")
        for code in NAMES
    ),
    *(Draw(name) for name in ("conditional-en", "reman", "stimulus", "diaasq-threads")),
    *(Draw("replayed-en", 0.5, most=1000), Draw("replayed-zh", 0.5, most=700)),
)
# The caps keep the time that the teacher takes within reach of one core.
_MANY_POSTS = (
    *(Draw(name) for name in ("dynasent", "complaint-tweets", "weibo")),
    *(Draw("takeaway", longest=50), Draw("hotel", most=1500, longest=130)),
    *(Draw("shopping", most=8000, longest=70), Draw("weibo-virus", most=3000, longest=90)),
    Draw("brighter-zh", longest=70),
    # Their labels are noisy, of another kind, or missing.
    *(
        Draw(name, posts="unlabelled")
        for name in ("oats-food", "oats-courses", "apps", "rsics", "complaint-tweets", "mecad")
    ),
    *(Draw(name, most=7000, posts="unlabelled") for name in ("goemotions", "tweeteval")),
    *(
        Draw(name, most=2000, longest=150, posts="unlabelled")
        for name in ("isarcasm", "crowd-envent", "brighter-en", "diaasq")
    ),
    Draw("cfpb", longest=900, posts="unlabelled"),
    *(
        Draw(name, most=2200, longest=70, posts="unlabelled")
        for name in ("nlpcc2014", "clue-emotion")
    ),
)
_FAST_GOALS = tuple(goal for goal in _BALANCED_GOALS if goal.source != "news")
FAST = Recipe(
    "fast/3",
    BOTH,
    Distilled(
        _BASE,
        Architecture(
            dilations=(1, 1, 2, 4, 1),
            phrase_dilations=(2, 4, 8, 1),
            graph_layers=1,
            token_dropout=0.1,
            clause_dropout=0.1,
        ),
    ),
    (
        Stage(
            Schedule(3, 2.5e-3),
            (Draw("ceac", crop=4),),
            _FAST_GOALS,
            batch=2048,
            lessons=(Lesson(_BASE, _MARKED + _MANY_POSTS, hint=2.0),),
            polarity=0.5,
        ),
        Stage(
            Schedule(4, 1e-3, seed=1),
            (
                Draw("news", 0.8, crop=4),
                Draw("news", 0.15, crop=4, join=3),
                Draw("news-neutral", 0.5),
            ),
            (*_BALANCED_GOALS, Goal("news-neutral", "neutral_with_emotion", at_most=0.07)),
            batch=2048,
            lessons=(
                Lesson(_BASE, _scaled(_MARKED, 0.2) + _scaled(_MANY_POSTS, 0.1), hint=2.0),
                Lesson(ACCURATE, (Draw("news"), replace(_CEAC, share=0.4)), hint=1.0),
            ),
            polarity=0.5,
        ),
    ),
    context=SmallJudgeRecipe(),
)
