"""Tiny labelled stories, and each bundled recipe cut down to learn them."""

import random
from dataclasses import replace

from emocause import Document
from emocause.corpora.conditional import LabelledPair
from emocause.corpora.partition import Side
from emocause.corpora.posts import Post
from emocause.corpora.scenarios import WrittenPair
from emocause.corpora.sources import LEARNED
from emocause.document import Turn, span_of
from emocause.networks.transformer import TransformerShape
from emocause.text.reading import clauses_of
from emocause.training.encoders import Distilled, Stored
from emocause.training.loop import Schedule
from emocause.training.small_judge import SmallJudgeRecipe
from emocause.training.vocabulary import word_piece_tokenizer

FILLERS = {
    "zh": ["今天周一", "门是开的", "他在家里"],
    "en": ["it is monday", "the door is open", "he is at home"],
}
EVENTS = {
    "zh": {"happiness": ("中了奖", "很高兴", "高兴"), "sadness": ("丢了狗", "很难过", "难过")},
    "en": {
        "happiness": ("we won the prize", "he is glad", "glad"),
        "sadness": ("we lost the dog", "he is sad", "sad"),
    },
}
MARKS = {"zh": ("，", "。"), "en": (". ", ".")}
CHARACTERS = list(dict.fromkeys("".join(FILLERS["zh"]) + "中了奖高兴丢狗难过很，。"))
WORDS = sorted({*" ".join(FILLERS["en"]).split(), *"we won prize glad lost dog sad .".split()})  # noqa: SIM905
TOKENIZER = word_piece_tokenizer(["[UNK]", "[CLS]", "[SEP]", *CHARACTERS, *WORDS])
SMALL = {"width": 16, "lstm_hidden": 8, "edge_hidden": 4, "pair_hidden": 8, "phrase_hidden": 16}
SMALL |= {"token_dropout": 0, "clause_dropout": 0}
_KINDS = ("labelled", "corrected", "written", "hard", "kinds", "mended", "conditional")
_LANGUAGES = {"news": "zh", "ceac": "zh", "reman": "en", "stimulus": "en"}
_LANGUAGES |= {f"{kind}-{language}": language for kind in _KINDS for language in MARKS}
_WITH_PEOPLE = {"ceac-experiencers": "zh"} | {f"experiencers-{code}": code for code in MARKS}
_CHATS = {"diaasq-threads": "zh", "mecad-dialogues": "zh"} | {
    f"{kind}-{code}": code
    for kind in ("chats", "named-chats", "staff", "replayed")
    for code in MARKS
}


def story(rng, language="zh"):
    label = rng.choice(list(EVENTS[language]))
    event, feeling, cue = EVENTS[language][label]
    clauses = [*rng.sample(FILLERS[language], rng.randrange(3)), event, feeling]
    rng.shuffle(clauses)
    text = MARKS[language][0].join(clauses) + MARKS[language][1]

    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words)}

    emotion = {"label": label, "clause": span(feeling), "cue": span(cue)}
    emotion["causes"] = [{"clause": span(event), "phrase": span(event)}]
    return Document.from_dict({"text": text, "language": language, "emotions": [emotion]})


def with_person(story):
    """Only gladness has an experiencer, so that leaving it null is taught too."""
    (emotion,) = story.emotions
    named = span_of(story.text, emotion.clause.start, emotion.clause.start + 2)
    changed = replace(
        emotion, experiencer=named if named.text == "he" and emotion.label == "happiness" else None
    )
    return replace(story, emotions=(changed,))


def as_chat(story):
    """Two speakers take a clause in turn."""
    clauses = enumerate(clauses_of(story.text, story.language))
    return replace(
        story, turns=tuple(Turn(speaker="ab"[n % 2], start=s, end=e) for n, (s, e) in clauses)
    )


def labelled_pair(story, number):
    ((emotion, cause),) = story.pairs
    clauses = story.text[:-1].split(MARKS[story.language][0])
    return LabelledPair(
        id=str(number),
        clauses=tuple(tuple(c.split() if story.language == "en" else c) for c in clauses),
        emotion=clauses.index(emotion.clause.text),
        causes=(clauses.index(cause.clause.text),),
        categories=frozenset([emotion.label]),
        conditional=False,
        language=story.language,
    )


def open_door(language):
    """It makes him sad only if he is at home."""
    monday, door, home = FILLERS[language]
    (prize, *_), (_, sad, _) = EVENTS[language].values()
    return WrittenPair(door, sad, [monday], holds=home, fails=prize)


def side(seed, size):
    """Stories under the name of every source."""
    rng, made = random.Random(seed), Side()
    for name, language in _LANGUAGES.items():
        made.texts[name] = [story(rng, language) for _ in range(size)]
    neutral = ("，".join(rng.sample(FILLERS["zh"], 2)) for _ in range(size))
    made.texts["news-neutral"] = [Document(text=text, language="zh") for text in neutral]
    for name, (language, *_) in LEARNED.items():
        texts = {EVENTS[language]["happiness"][1]: ("happiness",)} | dict.fromkeys(
            FILLERS[language], ()
        )
        made.texts[name] = [Post(*each, language=language) for each in texts.items()] * 2
    for language in MARKS:
        pairs = [labelled_pair(story(rng, language), number) for number in range(3 * size)]
        made.pairs[f"conditional-{language}"] = pairs
        made.scenarios[language] = [[open_door(language)]] * size
    made.pairs["conditions-zh"] = made.pairs["conditional-zh"][:5]
    for names, change in ((_WITH_PEOPLE, with_person), (_CHATS, as_chat)):
        for name, language in names.items():
            made.texts[name] = [change(story(rng, language)) for _ in range(size)]
    return made


def toy(recipe, source, base=None):
    """The same sources, shares, goals and steps, with a tiny network over a tiny encoder.

    `base` is the folder of the toy that stands for the bundled teacher.
    """
    shape, stored = replace(recipe.encoder.architecture, **SMALL), Stored(str(base))
    if isinstance(recipe.encoder, Distilled):
        encoder = Distilled(stored, replace(shape, dilations=(1,), phrase_dilations=(1,)))
    else:
        shape = replace(
            shape,
            state_width=32,
            transformer=shape.transformer and TransformerShape(2, 1, 2, 16, 0),
            top_layers=shape.top_layers and TransformerShape(1, 0, 2, 16, 0),
        )
        source = source.model_copy(update={"layers": (2,)}) if shape.top_layers else source
        encoder = replace(recipe.encoder, source=source, architecture=shape)

    def toy_lesson(lesson):
        teacher = stored if isinstance(lesson.teacher, Stored) else toy(lesson.teacher, source)
        return replace(lesson, teacher=teacher)

    stages = tuple(
        replace(
            stage,
            schedule=Schedule(5 // len(recipe.stages) + 1, 2e-2),
            batch=100,
            lessons=tuple(map(toy_lesson, stage.lessons)),
        )
        for stage in recipe.stages
    )
    return replace(
        recipe,
        encoder=encoder,
        stages=stages,
        context=recipe.context and SmallJudgeRecipe(16, 0, Schedule(8, 2e-2), batch=32, asked=200),
    )
