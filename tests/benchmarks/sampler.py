"""The sampler beside tomotopy: speed, topic AUC after equal seconds, and two chains against one.

python -m tests.benchmarks.sampler --shared ../shared
"""

import argparse
import time
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import tomotopy
from scipy.sparse import csr_array
from sklearn.metrics import roc_auc_score

from ldadual.columns.arrays import group_by
from ldadual.evaluation.labels import labels_from_table
from ldadual.ingest.stage import ingest
from ldadual.runtime.workers import Workers
from ldadual.topics import sample
from ldadual.topics.documents import Documents
from ldadual.topics.mixtures import Mixtures

PAIRS_PER_MENTION = 10


def timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def read(shared, name):
    return ingest(list((shared / "data" / name).glob("records.*")))


def token_lists(corpus, fields):
    documents = Documents.of(corpus, fields)
    tokens = list(map(str, documents.term.tolist()))
    return [tokens[first:end] for first, end in pairwise(documents.start.tolist())]


def tomotopy_model(tokens, topics, optimise_every, seed=0):
    """Its `LDAModel` on our tokens, set up, so that only its iterations are timed."""
    model = tomotopy.LDAModel(k=topics, seed=seed)
    for document in filter(None, tokens):
        model.add_doc(document)
    model.optim_interval = optimise_every
    model.train(0, workers=1)
    return model


def speed_rows(corpus):
    """Ours is all of `sample`: set-up, the first iterations, prior updates and perplexity."""
    fixed, default = ("fixed priors", 0), ("its default prior updates", 10)
    # At T = 1,000 tomotopy's prior updates are too slow to wait for, so it is spared them.
    for topics, their_iterations, settings, target in [
        (50, 10, [default, fixed], 3),
        (1000, 5, [fixed], 10),
    ]:
        seconds, ours = timed(sample, corpus, topics=topics, chains=1, iterations=40)
        rate = ours.assignments.size * ours.iterations / seconds
        tokens = token_lists(corpus, ours.parameters["fields"])
        for priors, optimise_every in settings:
            model = tomotopy_model(tokens, topics, optimise_every)
            seconds, _ = timed(model.train, their_iterations, workers=1)
            theirs = ours.assignments.size * their_iterations / seconds
            yield (
                f"Million tokens a second, T = {topics:,}; tomotopy with {priors}",
                f"{rate / 1e6:.1f}",
                f"{theirs / 1e6:.2f}",
                f"{rate / theirs:.1f} times",
                f"{target} times",
            )


def hard_pairs(corpus, person):
    """Random pairs of labelled mentions with one name, and no co-author in common."""
    random, labelled = np.random.default_rng(0), np.flatnonzero(person >= 0)
    start, members = group_by(corpus.name[labelled], len(corpus.names))
    left = np.tile(labelled, PAIRS_PER_MENTION)
    name = corpus.name[left]
    right = labelled[members[random.integers(start[name], start[name + 1])]]
    authors = csr_array((np.ones(corpus.mentions), (corpus.record, corpus.name)))
    common = (authors[corpus.record[left]] * authors[corpus.record[right]] > 0).sum(axis=1)
    hard = (common == 1) & (corpus.record[left] != corpus.record[right])
    return left[hard], right[hard]


def tomotopy_mixtures(model, corpus, fields):
    """Formulas 15 and 16 on its topics, for each mention's record without the mention."""
    documents = Documents.of(corpus, fields)
    phi = np.full((documents.terms, model.k), 1e-30)
    distributions = [model.get_topic_word_dist(t) for t in range(model.k)]
    phi[list(map(int, model.used_vocabs))] = np.transpose(distributions)
    # It has one distribution over words and names together; formulas 12 and 13 have one for each.
    sides = np.split(phi, [documents.words])
    log_phi = np.log(np.vstack([side / side.sum(axis=0) for side in sides]))
    is_name = documents.term >= documents.words
    words, names = (
        csr_array(
            (side.astype(float), documents.term, documents.start), (corpus.records, documents.terms)
        )[corpus.record]
        for side in (~is_name, is_name)
    )
    sizes = model.get_count_by_topics() + model.alpha
    probability = sizes / sizes.sum()
    weight = np.log(probability) + words @ log_phi / words.sum(axis=1).clip(1)[:, None]
    others = names @ log_phi - log_phi[corpus.name + documents.words]
    weight += others / (names.sum(axis=1) - 1).clip(1)[:, None]
    weight = np.exp(weight - weight.max(axis=1, keepdims=True))
    return weight / weight.sum(axis=1, keepdims=True), probability


def quality_rows(shared, name):
    corpus = read(shared, name)
    person = labels_from_table(corpus, shared / "data" / name / "truth.csv.gz")
    left, right = hard_pairs(corpus, person)

    def auc(chains):
        """Of formula 17, summed over the chains' (mixtures by mention, topic probabilities)."""
        similarity = sum((mixture[left] * mixture[right]) @ p for mixture, p in chains)
        return roc_auc_score(person[left] == person[right], similarity)

    for setting, options in [("one chain, T = 50", {"topics": 50, "chains": 1}), ("defaults", {})]:
        seconds, topics = timed(sample, corpus, workers=Workers(1), **options)
        models = (Mixtures(corpus, topics, n) for n in range(topics.chains))
        ours = auc((m.of_mentions(np.arange(corpus.mentions)), m.topic_probability) for m in models)
        fields, chains = topics.parameters["fields"], []
        tokens = token_lists(corpus, fields)
        for seed in range(topics.chains):
            model = tomotopy_model(tokens, topics.topics, 10, seed)
            left_to_spend = seconds / topics.chains
            while left_to_spend > 0:
                left_to_spend -= timed(model.train, 10, workers=1)[0]
            chains.append(tomotopy_mixtures(model, corpus, fields))
        theirs = auc(chains)
        yield (
            f"Topic AUC on `{name}` after {seconds:.1f} s, {setting}",
            f"{ours:.3f}",
            f"{theirs:.3f}",
            f"{ours - theirs:+.3f}",
            "no worse",
        )


def threads_row(corpus):
    one, two = (
        min(timed(sample, corpus, chains=n, iterations=20, workers=Workers(n))[0] for _ in range(2))
        for n in (1, 2)
    )
    measure = "Seconds for two chains on two threads, against one"
    return measure, f"{two:.2f} against {one:.2f}", "", f"{two / one:.2f} times", "at most 1.2"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="holds data/")
    shared = parser.parse_args().shared
    dblp = read(shared, "dblp-2025")
    print(f"| Sampler | ldadual | tomotopy {tomotopy.__version__} | Comparison | Target |")
    print("|---|---|---|---|---|")
    quality = [quality_rows(shared, name) for name in ("han", "arnetminer")]
    for row in chain(speed_rows(dblp), *quality, [threads_row(dblp)]):
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
