"""The bibliographies that are cut from the labelled ones, to train on."""

from typing import Any

from experiments.derived import Recipe


def _recipes(source: str, *rows: tuple[Any, ...]) -> list[Recipe]:
    return [Recipe(source, *row) for row in rows]


# The source "free" is dblp-2016 with free labels only.
RECIPES = [
    *_recipes(
        "free",
        ("at_random", 25_000),
        ("at_random", 15_000, 1.0, True, "year"),
        ("by_venue", 400),
        ("by_venue", 600, 0.7, True, "venue year"),
        ("by_venue", 2_000, 1.0, True, "venue year"),
        ("by_venue", 3_000, 0.3),
        ("by_venue", 8_000, 1.0, False),
        ("by_venue", 10_000, 0.0, True, "title"),
        ("by_venue", 20_000, 0.1),
        ("by_venue", 20_000, 1.0),
        ("by_author", 1),
        ("by_author", 3, 1.0, True, "venue"),
        ("by_author", 100, 0.0, True, "year"),
        ("by_crawl", 10, 0.5, True, "venue year"),
        ("by_crawl", 60, 1.0, False),
        ("by_crawl", 600),
        ("by_crawl", 300, 0.3),
        ("by_initial", 1),
        ("by_initial", 8, 1.0),
        ("by_initial", 15, 0.0, True, "venue year"),
        ("by_initial_established", 2, 0.5, True, "year"),
        ("by_initial_established", 7, 0.5, True, "year"),
        ("by_initial_established", 5, 1.0, False),
        ("by_lent_name", 3),
        ("by_lent_name", 15, 1.0, True, "year"),
        ("by_lent_name", 60, 0.0, True, "venue"),
        ("by_lent_name", 100),
    ),
    *_recipes(
        "dblp-2016",
        ("by_name", 8),
        ("by_name", 30, 0.0, True, "venue year"),
        ("by_name", 100, 0.0, True, "year"),
        ("by_name", 150),
        ("by_name", 300),
        ("by_initial", 20, 0.5),
    ),
    *_recipes(
        "dblp-2025",
        ("at_random", 500),
        ("at_random", 2_000, 1.0, True, "venue year"),
        ("at_random", 5_000),
        ("at_random", 6_000, 0.5, True, "year"),
        ("at_random", 8_000, 0.3, True, "title"),
        ("at_random", 12_000, 0.0, True, "venue year"),
        ("at_random", 12_000, 1.0),
        ("by_venue", 400, 1.0, False),
        ("by_venue", 1_500),
        ("by_venue", 4_000, 0.7, True, "title venue year"),
        ("by_venue", 12_000, 1.0, False, "year"),
        ("by_author", 1),
        ("by_author", 2, 0.5, True, "year"),
        ("by_author", 30),
        ("by_crawl", 8, 1.0),
        ("by_crawl", 50, 0.0, True, "venue"),
        ("by_name", 10),
        ("by_name", 200),
        ("by_initial", 3, 1.0),
        ("by_initial", 15, 0.5, True, "year"),
        ("by_initial_established", 15, 1.0, True, "venue"),
    ),
    *_recipes(
        "journals",
        ("by_venue", 20_000, 1.0, False, "affiliation"),
        ("by_venue", 15_000, 1.0, False, "ties email references"),
        ("by_venue", 15_000, 0.5, True, "later-affiliations references"),
    ),
    *_recipes(
        "archaeology",
        ("whole", 0, 1.0, False, "email"),
        ("whole", 0, 0.5, True, "affiliation"),
        ("by_venue", 8_000, 1.0, True, "ties keywords"),
    ),
    *_recipes(
        "bioengineering-initials",
        ("whole", 0, 1.0, False, "email keywords abstract references"),
        ("whole", 0, 0.0, True, "affiliation email"),
    ),
    *_recipes(
        "university",
        ("at_random", 1_000),
        ("at_random", 5_000, 1.0, False, "abstract references"),
        ("at_random", 4_000, 0.5, True, "affiliation"),
        ("by_venue", 3_000, 1.0, True, "ties"),
        ("by_author", 3, 0.3),
        ("by_crawl", 30, 0.5, True, "later-affiliations keywords"),
        ("by_initial", 15, 0.0, True, "keywords abstract references"),
    ),
    *_recipes(
        "business",
        ("whole", 0, 1.0, False, "keywords abstract references"),
        ("whole", 0, 0.0, True, "affiliation"),
        ("at_random", 1_500),
        ("by_initial", 30),
    ),
    *_recipes(
        "dblp-2025",
        ("by_initial_established", 6, 0.5, True, "year"),
        ("by_initial_established", 25, 0.7, False, "year"),
    ),
    *_recipes("free", ("by_initial_established", 14, 0.7, True, "year")),
]
RECIPES += [
    Recipe("journals", "by_venue", 12_000, 1.0, True, "references abstract", consortia=24),
    Recipe("journals", "by_venue", 8_000, 1.0, False, "references abstract email", consortia=12),
    Recipe("bioengineering-initials", "whole", 0, 1.0, False, "email abstract", consortia=18),
    Recipe("university", "by_venue", 3_000, 0.7, True, "references abstract", consortia=18),
]

# These teach the classifier for surnames.
RENAMED = [
    Recipe(source, *shape, renamed=0.05, free=True)
    for source, *shape in (
        ("journals", "by_venue", 30_000),
        ("journals", "by_venue", 20_000, 0.5, True, "references abstract"),
        ("journals", "by_venue", 10_000, 1.0),
        ("journals", "by_venue", 15_000, 0.0, True, "affiliation email"),
        ("archaeology", "whole", 0),
        ("archaeology", "whole", 0, 0.7, True, "ties references"),
        ("university", "whole", 0),
        ("university", "at_random", 8_000, 0.5, True, "affiliation abstract references"),
        ("university", "at_random", 2_000),
        ("dblp-2025", "at_random", 50_000),
        ("dblp-2025", "by_crawl", 30, 0.3, True, "year"),
        ("dblp-2025", "at_random", 3_000),
        ("medline-orcid", "whole", 0),
        ("dblp-2016", "by_venue", 150_000),
        ("dblp-2016", "by_crawl", 300, 0.2),
    )
]
