import random

import numpy as np
import pytest
from stories import CHARACTERS, TOKENIZER, side
from tokenizers import Tokenizer, models

from emocause.corpora.partition import Side
from emocause.corpora.posts import Post
from emocause.pipeline.arrays import Scores, WindowReader
from emocause.pipeline.folder import LABELS
from emocause.training.distillation import TaughtPool, Teacher
from emocause.training.examples import UNKNOWN, ExampleMaker
from emocause.training.mixture import Draw, Pool

PIECES = [("[UNK]", 0.0), ("高兴", -1.0), *((each, -5.0) for each in CHARACTERS)]
BY_WORDS = ExampleMaker(
    {"zh": WindowReader(Tokenizer(models.Unigram(PIECES, 0, False)), [])}, LABELS
)
BY_CHARACTERS = ExampleMaker({"zh": WindowReader(TOKENIZER, [])}, LABELS)


def by_token_ids(batch):
    """A token's logit is its id, a clause's is its size, and a pair's is made of two sizes."""
    ids, sizes = batch.token_ids.astype("f4"), batch.clause_sizes.astype("f4")
    of_clauses = sizes[batch.window_clauses]
    label = of_clauses[..., None].repeat(len(LABELS), 2)
    pair = 20 * of_clauses[:, :, None] + of_clauses[:, None]
    return Scores(of_clauses, label, pair, ids, sizes[:, None], -ids, ids[:, None])


def taught(pool, cache, scorer=by_token_ids, key="one"):
    teacher = Teacher(key, BY_CHARACTERS, scorer, 1)
    return TaughtPool(pool, BY_WORDS, teacher, cache, "words").draw(random.Random(0))


def test_a_teachers_answers_land_on_the_students_own_tokens_and_clauses(tmp_path):
    examples = taught(Pool(Draw("news"), side(0, 20)), tmp_path)
    assert len(examples) == 20
    for example in examples:
        clauses, answers = example.window.clauses, example.answers
        # The teacher has a token for each character, and none for a space.
        spaces = [sum(id == 0 for id in clause.token_ids) for clause in clauses]
        sizes = np.array([clause.marks_end - clause.start for clause in clauses]) - spaces
        assert answers.emotion.tolist() == sizes.tolist() == answers.vectors[:, 0].tolist()
        assert answers.pair.tolist() == (20 * sizes[:, None] + sizes).tolist()
        pieces = [PIECES[id][0] for clause in clauses for id in clause.token_ids]
        for piece, cue in zip(pieces, answers.cue, strict=True):
            if piece != "[UNK]":
                assert cue == np.mean([TOKENIZER.token_to_id(each) for each in piece])


def test_a_teacher_is_asked_once_whatever_the_share_and_another_is_asked_anew(tmp_path):
    def refuses(batch):
        raise LookupError

    stories = side(0, 20)
    taught(Pool(Draw("news"), stories), tmp_path)
    assert len(taught(Pool(Draw("news", 1.5), stories), tmp_path, refuses)) == 30
    for draw, key in ((Draw("news"), "another"), (Draw("news", crop=0), "one")):
        with pytest.raises(LookupError):
            taught(Pool(draw, stories), tmp_path, refuses, key)


def test_an_unlabelled_draw_takes_every_post_and_none_of_their_labels(tmp_path):
    posts = Side(
        {"posts": [Post("很高兴", ("fear",)), Post("门是开的", ()), Post("他在家里，" * 40)]}
    )
    examples = taught(Pool(Draw("posts", posts="unlabelled"), posts), tmp_path)
    assert len(examples) == 4
    assert all((e.emotion == UNKNOWN).all() and not e.somewhere.any() for e in examples)
