"""The stages from topics to persons. Each checks that its inputs match, then calls the method."""

from ldadual.errors import UserError
from ldadual.resolve.method import Method, Problem
from ldadual.resolve.resolution import Persons, Profiles
from ldadual.runtime.progress import log


def resolve_sharing(method: Method, problem: Problem) -> Profiles:
    _check(method, problem)
    profiles, names = method.resolve_sharing(problem), len(problem.corpus.names)
    log.info("split %s names into %s profiles", f"{names:,}", f"{profiles.groups:,}")
    return profiles


def resolve_variants(method: Method, problem: Problem, profiles: Profiles) -> Persons:
    _check(method, problem)
    profiles.require_corpus(problem.corpus)
    profiles.require_made_from(problem.topics)
    if not problem.classifier.made(profiles):
        raise UserError(
            "the profiles were made with another classifier; "
            "give both resolve stages the same --classifier and --seed"
        )
    given = problem.constraints.parameters
    for key, flag in (
        ("corrections", "--corrections"),
        ("known_ids", "--ignore-ids and --trust-ids"),
    ):
        if (profiles.parameters.get(key) or None) != (given.get(key) or None):
            raise UserError(
                f"the profiles were made with other {key.replace('_', ' ')}; "
                f"give both resolve stages the same {flag}"
            )
    persons = method.resolve_variants(problem, profiles)
    log.info("joined %s profiles into %s persons", f"{profiles.groups:,}", f"{persons.groups:,}")
    return persons


def resolve_update(method: Method, problem: Problem) -> Persons:
    """Run both resolve stages, on only what has changed since `problem.earlier`."""
    _check(method, problem)
    return method.resolve_update(problem)


def _check(method: Method, problem: Problem) -> None:
    problem.topics.require_made_from(problem.corpus)
    method.require(problem.classifier)
