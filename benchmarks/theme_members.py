"""Sample the members of the top negative themes, and score the stored judgements of them.

A member with no stored judgement is printed, and fails the run.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

from emocause import Themes
from emocause.corpora.splits import split_of, text_hash
from emocause.tables.results import read_results

JUDGEMENTS = Path(__file__).parent / "results" / "themes" / "judgements.json"
THEMES = 10
MEMBERS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="what extract saved for takeaway.csv")
    documents = list(read_results(parser.parse_args().results))
    themes, judged = Themes.find(documents), json.loads(JUDGEMENTS.read_bytes())
    members = defaultdict(list)
    for document, assigned in zip(documents, themes.assign(documents), strict=True):
        # The model and the clustering were tuned on the other reviews.
        if split_of(document.text) == "test":
            for (emotion, cause), theme in zip(document.pairs, assigned, strict=True):
                members[emotion.polarity, theme and theme.name].append(cause.clause.text)

    rows = [row for row in themes.table(documents) if row["polarity"] == "negative"][:THEMES]
    verdicts = []
    for row in rows:
        phrases = members["negative", row["theme"]]
        sample = random.Random(0).sample(phrases, min(MEMBERS, len(phrases)))
        keys = [text_hash(f"{row['theme']}\n{phrase}") for phrase in sample]
        for key, phrase in zip(keys, sample, strict=True):
            if key not in judged:
                print("unjudged", key, row["theme"], phrase)
        belong = [judged.get(key) for key in keys]
        print(f"| {row['theme']} | {row['documents']:,} | {belong.count(True)} of {len(belong)} |")
        verdicts += belong
    if None in verdicts:
        raise SystemExit(f"judge those members, as true or false, in {JUDGEMENTS.name}")
    negative = sum(len(phrases) for (side, _), phrases in members.items() if side == "negative")
    print(f"{sum(verdicts)} of {len(verdicts)} belong: {sum(verdicts) / len(verdicts):.1%}")
    print(f"{len(members['negative', None]) / negative:.0%} of negative causes are in no theme")


if __name__ == "__main__":
    main()
