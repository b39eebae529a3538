"""A baseline with no network: known cue words, and where each one's cause usually lies."""

from collections import Counter
from collections.abc import Sequence

from emocause.corpora.entries import Entry

_RELIABLE = 0.5


class CueList:
    """Keeps the training cues whose clauses are mostly emotion clauses."""

    def __init__(self, train: Sequence[Entry]) -> None:
        offsets: dict[str, Counter[int]] = {}
        for entry in train:
            for emotion, cause in entry.pairs:
                for cue in filter(None, entry.rows[emotion - 1].cue.split("&")):
                    offsets.setdefault(cue, Counter())[cause - emotion] += 1
        clauses = [
            (row.text, any(number == emotion for emotion, _ in entry.pairs))
            for entry in train
            for number, row in enumerate(entry.rows, 1)
        ]
        self._offsets = {}
        for cue in sorted(offsets, key=lambda cue: (-len(cue), cue)):
            holders = [is_emotion for text, is_emotion in clauses if cue in text]
            if holders and sum(holders) >= _RELIABLE * len(holders):
                self._offsets[cue] = offsets[cue].most_common(1)[0][0]

    def __call__(self, entry: Entry) -> list[tuple[int, int]]:
        pairs = []
        for number, text in enumerate((row.text for row in entry.rows), 1):
            if cue := next((cue for cue in self._offsets if cue in text), None):
                pairs.append((number, min(max(number + self._offsets[cue], 1), len(entry.rows))))
        return pairs
