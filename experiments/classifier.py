"""Rebuild the files that the package ships: the name counts and the two classifiers."""

from experiments.bench import parse_command_line
from experiments.sets import SOURCES
from experiments.training import classifier, for_surnames, make_pairs
from ldadual.classifier.classifier import SHIPPED, SHIPPED_FOR_SURNAMES
from ldadual.names import frequencies


def main() -> None:
    bench, _ = parse_command_line(__doc__)
    make_pairs(bench)
    classifier(bench, "shipped", SOURCES).save(SHIPPED)
    for_surnames(bench, "all", SOURCES).save(SHIPPED_FOR_SURNAMES)
    bench.name_counts().save(frequencies.SHIPPED)
    print(f"wrote {SHIPPED}, {SHIPPED_FOR_SURNAMES} and {frequencies.SHIPPED}")


if __name__ == "__main__":
    main()
