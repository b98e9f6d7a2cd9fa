"""Rebuild the files that the package ships: the name counts and the default classifier."""

from experiments.bench import Bench
from experiments.sets import SOURCES
from experiments.training import classifier, make_pairs
from ldadual.classifier.classifier import SHIPPED
from ldadual.names import frequencies


def main() -> None:
    bench = Bench.from_command_line(__doc__)
    make_pairs(bench)
    classifier(bench, "shipped", SOURCES).save(SHIPPED)
    bench.name_counts().save(frequencies.SHIPPED)
    print(f"wrote {frequencies.SHIPPED} and {SHIPPED}")


if __name__ == "__main__":
    main()
