"""Score `base` on conversations and on experiencers, beside rules that need no training."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import rjieba
from summaries import LABELS, options, store

import emocause
from emocause.corpora.conversations import read_frustration, read_reccon
from emocause.corpora.partition import partition
from emocause.document import Document, Emotion, Span, span_of
from emocause.evaluation import people
from emocause.evaluation.metrics import count, rates
from emocause.pipeline.folder import open_model
from emocause.text.reading import BOTH
from emocause.text.turns import turn_at

_NAME_OR_PRONOUN = re.compile(
    r"\b(?:(?i:i|me|my|we|us|our|you|your|he|him|his|she|her|they|them|their)"
    r"|(?<=[a-z,;] )[A-Z][a-z]+)\b"
)
_CHINESE_PRONOUN = re.compile("[我你您他她]们?|自己|大家")
_ROLES = {"SUPP": "Support", "USER": "Customer"}


def analysed(model: str, gold: Sequence[Document]) -> list[Document]:
    rows = (Document(text=each.text, turns=each.turns) for each in gold)
    return list(emocause.load(model, context=False).pipe(rows))


def emotional_turns(document: Document) -> set[int]:
    return {turn_at(document.turns, emotion.clause.start) for emotion in document.emotions}


def on_cause_turns(gold: Sequence[Document]) -> dict[str, dict[str, float]]:
    found, labelled = analysed("base", gold), list(map(people.turn_pairs, gold))
    rule = (
        {(turn, cause) for turn in emotional_turns(each) for cause in (turn, max(turn - 1, 0))}
        for each in found
    )
    emotions = count(zip(map(emotional_turns, found), map(emotional_turns, gold), strict=True))
    return {
        "base": rates({"pair": people.turn_pair_counts(found, gold), "emotion": emotions}),
        "rule": rates({"pair": count(zip(rule, labelled, strict=True))}),
        "fast": rates({"pair": people.turn_pair_counts(analysed("fast", gold), gold)}),
    }


def with_roles(thread: Document) -> Document:
    """The corpus's own tags say nothing to the model."""
    return replace(thread, turns=tuple(replace(t, speaker=_ROLES[t.speaker]) for t in thread.turns))


def on_support_threads(model: str, gold: Sequence[Document]) -> dict[str, float]:
    support, frustrated = [], []
    for found, thread in zip(analysed(model, gold), gold, strict=True):
        complaints = {
            turn_at(thread.turns, emotion.clause.start)
            for emotion, _ in found.pairs
            if emotion.polarity == "negative"
        }
        emotional = emotional_turns(found)
        for index, turn in enumerate(thread.turns):
            if turn.speaker in ("SUPP", _ROLES["SUPP"]):
                support.append(index in emotional)
            elif thread.fields["frustrated"][index]:
                frustrated.append(index in complaints)
    return {
        "support_turns": len(support),
        "support_with_emotion": fmean(support),
        "frustrated_turns": len(frustrated),
        "frustrated_explained": fmean(frustrated),
    }


def names_and_pronouns(text: str, language: str) -> list[Span]:
    if language == "en":
        return [span_of(text, *match.span()) for match in _NAME_OR_PRONOUN.finditer(text)]
    spans, start = [], 0
    for word, kind in rjieba.tag(text):
        if kind.startswith("nr") or _CHINESE_PRONOUN.fullmatch(word):
            spans.append(span_of(text, start, start + len(word)))
        start += len(word)
    return spans


def nearest(emotion: Emotion, mentions: Sequence[Span]) -> Emotion:
    """The last one before the emotion's word, or else the first after it."""
    place = emotion.cue.start if emotion.cue else emotion.clause.end
    before = [span for span in mentions if span.start < place]
    return replace(emotion, experiencer=before[-1] if before else next(iter(mentions), None))


def on_experiencers(gold: Sequence[Document]) -> dict[str, float]:
    found, ruled, counted = analysed("base", gold), [], 0
    for each, labelled in zip(found, gold, strict=True):
        mentions = names_and_pronouns(labelled.text, labelled.language)
        ruled.append(replace(each, emotions=tuple(nearest(e, mentions) for e in each.emotions)))
        counted += sum(bool(e.experiencer) for _, e in people.found_emotions(each, labelled))
    return {
        "emotions": counted,
        "base": people.experiencer_overlaps(found, gold),
        "rule": people.experiencer_overlaps(ruled, gold),
    }


def main() -> None:
    data = options(__doc__).parse_args().data
    test = partition(data, LABELS, BOTH, None).test
    dialogues = {"reccon": read_reccon(data), "mecad": test.documents("mecad-dialogues")}
    written = test.documents("experiencers-en", "experiencers-zh", "chats-en", "chats-zh")
    threads = read_frustration(data)
    named = [with_roles(thread) for thread in threads]
    figures = {
        "command": "python benchmarks/people.py --data DATA",
        "checksums": {name: open_model(name).manifest.checksums for name in ("base", "fast")},
        "conversations": {name: len(gold) for name, gold in dialogues.items()},
        "cause_turns": {name: on_cause_turns(gold) for name, gold in dialogues.items()},
        "support": {
            "named": on_support_threads("base", named),
            "anonymous": on_support_threads("base", threads),
            "fast": on_support_threads("fast", threads),
        },
        "experiencers": {
            "ceac": on_experiencers(test.documents("ceac-experiencers")),
            "reman": on_experiencers(test.documents("reman")),
        },
        "unnamed_left_null": people.unnamed_left_null(analysed("base", written), written),
    }
    store("people", figures)


if __name__ == "__main__":
    main()
