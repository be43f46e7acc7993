"""Fit the weights of the change score, and print cross-validated figures. Needs the `fit` extra.

    python fitting/change_score.py SITUATEDQA.jsonl

Each line of the file has a `question` and `time_sensitive`, true or false. The questions beside this script are added.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from simplemma import is_known, lemmatize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from tkg.linking import change

HERE = Path(__file__).parent
FOLDS = 5
FEWEST_USES = 4
INVERSE_PENALTY = 0.3
EMBEDDING_SCALE, CLASS_SCALE = 3, 2  # a larger feature is held back less by the penalty
OWN_WEIGHT = 2  # search queries outnumber full questions, and benchmarks mostly hold the latter
ALARM_COST = 2  # against a miss. Half of these examples change, and far fewer of a benchmark's rows do
SMALLEST_KEPT = 20  # thousandths of the log odds


class Example(NamedTuple):
    question: str
    changes: bool
    is_own: bool


def read_examples(labelled: Path) -> Iterator[Example]:
    for row in map(json.loads, labelled.read_text("utf-8").splitlines()):
        yield Example(row["question"], row["time_sensitive"], False)
    for name, changes in (("changing.txt", True), ("lasting.txt", False)):
        lines = (HERE / name).read_text("utf-8").splitlines()
        yield from (Example(line, changes, True) for line in lines if not line.startswith("#"))


def is_ordinary(word: str) -> bool:
    """A name would carry over only what one data set happens to ask about it."""
    return not word[0].isalnum() or (word.isalpha() and is_known(word, "en") and lemmatize(word, "en").islower())


def scale_of(term: str) -> int:
    return CLASS_SCALE if term.split()[-1].startswith("#") else 1


def fit(examples: Sequence[Example]) -> change.Weights:
    questions = [change.words_in(example.question) for example in examples]
    terms = [change.terms_in(words) for words in questions]
    uses = Counter(term for own in terms for term in own)
    kept = {term for term, count in uses.items() if count >= FEWEST_USES and all(map(is_ordinary, term.split()))}
    vocabulary = DictVectorizer()
    present = vocabulary.fit_transform({term: scale_of(term) for term in own.keys() & kept} for own in terms)
    vectors = np.array([(rows.T / lengths).sum(axis=1) for rows, lengths in map(change.embedded, questions)])
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000).fit(
        sparse.hstack([EMBEDDING_SCALE * vectors, present]).tocsr(),
        [example.changes for example in examples],
        [OWN_WEIGHT if example.is_own else 1 for example in examples],
    )
    of_vector, of_terms = np.split(change.WEIGHT_UNIT * model.coef_[0], [vectors.shape[1]])
    named = (
        (term, round(scale_of(term) * each)) for term, each in zip(vocabulary.feature_names_, of_terms, strict=True)
    )
    return change.Weights(
        round(change.WEIGHT_UNIT * (model.intercept_[0] - math.log(ALARM_COST))),
        np.rint(EMBEDDING_SCALE * of_vector),
        {term: weight for term, weight in named if abs(weight) >= SMALLEST_KEPT},
    )


def cross_validate(examples: Sequence[Example]) -> None:
    groups = [2 * example.is_own + example.changes for example in examples]
    sizes, flagged = Counter(groups), Counter[int]()
    for training, held_out in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(groups, groups):
        weights = fit([examples[at] for at in training])
        flagged.update(groups[at] for at in held_out if change.score_by_words(examples[at].question, weights)[0] >= 0.5)
    for name, lasting, changing in (("the given file", 0, 1), ("our own", 2, 3)):
        total = sizes[lasting] + sizes[changing]
        right = (flagged[changing] + sizes[lasting] - flagged[lasting]) / total
        found, alarms = (flagged[group] / sizes[group] for group in (changing, lasting))
        print(f"{name}, {total:,} questions: {right:.1%} right, {found:.1%} found, {alarms:.1%} false alarms")


def main(labelled: str) -> None:
    examples = list(read_examples(Path(labelled)))
    cross_validate(examples)
    weights = fit(examples)
    stored = {"bias": weights.bias, "embedding": weights.embedding.astype(int).tolist(), "terms": weights.terms}
    Path(change.__file__).with_name(change.WEIGHTS_FILE).write_text(json.dumps(stored) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
