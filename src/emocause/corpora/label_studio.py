"""Results as Label Studio tasks, and its corrected export as labelled records."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.sax.saxutils import quoteattr

from emocause.document import Cause, Document, Emotion, Span, span_of

CAUSE, CUE = "cause", "cue"


def interface(labels: Iterable[str]) -> str:
    """The project's labelling configuration."""
    tags = "".join(f"    <Label value={quoteattr(label)}/>\n" for label in (*labels, CAUSE, CUE))
    return (
        f'<View>\n  <Labels name="label" toName="text">\n{tags}  </Labels>\n'
        '  <Text name="text" value="$text"/>\n</View>\n'
    )


def to_task(document: Document) -> dict[str, Any]:
    """A relation runs from each cause to its emotion."""
    regions: dict[str, dict[str, Any]] = {}

    def region(label: str, span: Span) -> str:
        kind = label if label in (CAUSE, CUE) else "emotion"
        key = f"{kind}-{span.start}-{span.end}"
        value = {"start": span.start, "end": span.end, "text": span.text, "labels": [label]}
        named = {"id": key, "from_name": "label", "to_name": "text", "type": "labels"}
        regions[key] = named | {"value": value}
        return key

    relations = []
    for emotion in document.emotions:
        target = region(emotion.label, emotion.clause)
        if emotion.cue:
            region(CUE, emotion.cue)
        for cause in emotion.causes:
            ends = {"from_id": region(CAUSE, cause.phrase or cause.clause), "to_id": target}
            relations.append({"type": "relation", "direction": "right", **ends})
    prediction = {"model_version": document.model or "", "result": [*regions.values(), *relations]}
    return {"data": {"text": document.text, "document": document.id}, "predictions": [prediction]}


def from_task(task: Mapping[str, Any]) -> Document | None:
    """The task's latest annotation, or None where nobody submitted one. Raises `ValueError`."""
    submitted = [each for each in task.get("annotations", ()) if not each.get("was_cancelled")]
    if not submitted:
        return None
    text = task["data"]["text"]
    result = max(reversed(submitted), key=lambda each: each.get("updated_at") or "")["result"]
    regions = {key: (label, span) for key, label, span in _regions(result, text)}
    emotions = {key: each for key, each in regions.items() if each[0] not in (CAUSE, CUE)}
    cues: dict[str, Span] = {}
    owner_of_cue: dict[str, str] = {}
    for key, (label, span) in regions.items():
        if label == CUE:
            around = [
                k for k, (_, s) in emotions.items() if s.start < span.end and span.start < s.end
            ]
            if not around or around[0] in cues:
                raise ValueError(f"the cue {span.text!r} must be the only one inside an emotion")
            cues[around[0]], owner_of_cue[key] = span, around[0]
    # A click on an emotion easily lands on the cue inside it.
    links = {
        frozenset(owner_of_cue.get(end, end) for end in (r["from_id"], r["to_id"]))
        for r in result
        if r["type"] == "relation"
    }
    causes: dict[str, list[Cause]] = {key: [] for key in emotions}
    for key, (label, span) in regions.items():
        if label == CAUSE:
            owners = [other for other in emotions if {key, other} in links]
            if not owners and len(emotions) != 1:
                raise ValueError(f"the cause {span.text!r} has no emotion: draw a relation to one")
            for owner in owners or emotions:
                causes[owner].append(Cause(clause=span))
    if any(len(link & emotions.keys()) != 1 for link in links):
        raise ValueError("a relation must join a cause to an emotion")
    found = [
        Emotion(label=label, clause=span, cue=cues.get(key), causes=tuple(causes[key]))
        for key, (label, span) in emotions.items()
    ]
    return Document(
        id=str(task["data"].get("document", task.get("id", 1))),
        text=text,
        emotions=tuple(sorted(found, key=lambda emotion: emotion.clause.start)),
    )


def _regions(result: Iterable[Mapping[str, Any]], text: str) -> Iterator[tuple[str, str, Span]]:
    for region in result:
        if region["type"] != "labels":
            continue
        value = region["value"]
        span = span_of(text, value["start"], value["end"])
        if len(value["labels"]) != 1:
            raise ValueError(f"{span.text!r} must have exactly one label")
        # The editor writes a line break as \n, and may trim or respace what it shows.
        shown = value.get("text", span.text)
        same = shown.replace("\\n", " ").split() == span.text.replace("\\n", " ").split()
        if not (same and 0 <= span.start < span.end <= len(text)):
            raise ValueError(f"offsets {span.start}-{span.end} are {span.text!r}, not {shown!r}")
        yield region["id"], value["labels"][0], span
