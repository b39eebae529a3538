"""Group phrases by their vectors."""

import random
from collections import Counter

import numpy as np

from emocause.report.theme_vectors import embed, unit

SIMILAR_ENOUGH = 0.7

_LINK = 0.55
_MOST_PHRASES = 4000
_MOST_GROUPS = 25
_PHRASES_KEPT = 30


def group_phrases(counts: Counter[str]) -> list[list[str]]:
    """The largest groups, largest first, each as its most typical phrases."""
    from sklearn.cluster import AgglomerativeClustering

    phrases = sorted(counts)
    random.Random(0).shuffle(phrases)
    phrases = sorted(phrases, key=lambda phrase: -counts[phrase])[:_MOST_PHRASES]
    if len(phrases) < 2:
        return [[phrase] for phrase in phrases if counts[phrase] > 1]
    vectors, weights = embed(phrases), np.array([counts[phrase] for phrase in phrases])
    labels = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=1 - _LINK
    ).fit_predict(vectors)
    sizes = np.bincount(labels, weights)
    groups = []
    for label in np.argsort(-sizes, kind="stable")[:_MOST_GROUPS]:
        if sizes[label] > 1:
            members = np.flatnonzero(labels == label)
            closeness = vectors[members] @ unit(weights[members] @ vectors[members])
            groups.append([phrases[i] for i in members[np.argsort(-closeness)][:_PHRASES_KEPT]])
    return groups
