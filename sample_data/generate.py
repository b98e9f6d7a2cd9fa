"""Write records.xml and truth.csv: an invented bibliography in DBLP's form, and its labels.

Every person, title and venue is made up. Research groups write on their own subjects, for the
venues of their field, and now and then with a neighbouring group.

usage: python sample_data/generate.py [FOLDER]
"""

import csv
import random
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import codepoint2name
from pathlib import Path


@dataclass(frozen=True)
class Field:
    venues: str
    methods: str
    groups: dict[str, str]  # the members, head first, and what they write about


# Members are separated by commas, and the spellings of one member by bars, the usual one first.
# A spelling that stands twice belongs to two persons.
FIELDS = [
    Field(
        "J. Data Engines, QUERYCON, STORE",
        "indexing, caching, cost models, partitioning, compression, benchmarks",
        {
            "Marit Haldovik|M. Haldovik, Wei Chen, Osric Pellam, Yuna Tesaki, Dario Venturo, "
            "Ifeoma Adekwe, Lars Okkerud": "join queries, query plans, column stores, "
            "relational views, cardinality estimates, query optimizers",
            "Robert Kessandry|Bob Kessandry, Priya Ramavath, Jun Li, Elke Dornhaus, "
            "Tomas Brevik, Hana Soukalova": "distributed transactions, replicated logs, "
            "snapshot isolation, commit protocols, crash recovery, transaction schedulers",
        },
    ),
    Field(
        "Trans. Machine Sight, PIXEL, SCENE",
        "neural networks, attention, contrastive learning, convolutions, augmentation, pyramids",
        {
            "Jörg Mühlenau|Joerg Muehlenau, Wei Chen, Amara Diallou, Kenji Morisawa, "
            "Lucia Ferrandi, Pavel Strunin, Noor Halabiya": "image segmentation, object "
            "detection, scene labelling, image retrieval, object boundaries, aerial images",
            "Teodor Valmark|T. Valmark, Xiaolun Qiao|Qiao Xiaolun, Greta Lindqvar, "
            "Samir Oualdi, Mei Tanabara, Colm Farrady": "video tracking, camera motion, "
            "optical flow, stereo depth, pose estimation, video stabilization",
        },
    ),
    Field(
        "Wireless Syst. Lett., MESHNET, PACKET",
        "scheduling, coding, power control, queueing models, measurements, feedback",
        {
            "Ingrid Solvberg|Ingrid K. Solvberg, Wei Chen, Farid Mansouran, Bettina Krolle, "
            "Arjun Devarak, Sofia Marinakos": "wireless sensors, radio channels, mesh routing, "
            "antenna arrays, spectrum sharing, sensor lifetime",
            "Kwame Boatemi, Ana Silva, Niels Vanderhoop, Rosalind Achterly|Rosalind Achterley, "
            "Hyun-Woo Seong|Hyunwoo Seong, Ilya Korshenin": "congestion control, packet loss, "
            "router buffers, internet traffic, transport protocols, network latency",
        },
    ),
    Field(
        "Comput. Genome Res., HELIX, BIOSEQ",
        "hidden Markov models, alignment, Bayesian inference, clustering, likelihoods, sketches",
        {
            "Inés Carvajo Beltrún|Inés Carvajo, Ana Silva, Tessa Valmark|T. Valmark, "
            "Gustav Ehrling, Mina Rostampur, Joaquim Tavarel, Aiko Nishidate": "gene expression, "
            "genome assembly, sequencing reads, tumour mutations, regulatory genes, single cells",
            "Henrike Zaalberg|H. Zaalberg, David Miller, Chidi Okoronta, Valeria Pozzani, "
            "Emre Yildaran, Siobhan Kearnagh": "protein folding, binding sites, protein "
            "structures, molecular docking, enzyme families, amino acid contacts",
        },
    ),
    Field(
        "J. Program Proof, LAMBDA, VERIFY",
        "abstract interpretation, type systems, solvers, invariants, rewriting, semantics",
        {
            "Anselm Quoirin|A. Quoirin, David Miller, Dara F. Pellicott|Dara Pellicott, "
            "Zofia Wielgorz, Matteo Scarlani, Runa Eidsvold": "concurrent programs, memory "
            "safety, verified compilers, separation logic, pointer analysis, program proofs",
            "Leonie Marchetaud, Bashir Qadrani, Oskar Lindevall|O. Lindevall, Camila Urrutegui, "
            "Fenwick Adair, Thuy Lamphan": "model checking, temporal logic, timed automata, "
            "reactive synthesis, symbolic traces, liveness properties",
        },
    ),
    Field(
        "Robot Motion Rev., GRASP, ROVER",
        "sampling, optimal control, Kalman filters, imitation, simulation, impedance",
        {
            "Katherine Ormsgill|Kate Ormsgill, Jun Li, Dara M. Pellicott, Rafael Quintanar, "
            "Sunniva Torgeby, Haruto Kamizono": "robot grasping, tactile fingers, robot arms, "
            "dexterous manipulation, soft grippers, contact forces",
            "Émile Duvernois|Emile Duvernois, Nadia Belkacir, Viktor Halmosi, Lindiwe Masekoa, "
            "Piet van der Aalsen, Carys Penhallow": "legged robots, path planning, rough "
            "terrain, drone swarms, obstacle avoidance, autonomous navigation",
        },
    ),
]
TITLES = [
    "{adjective} {subject} with {method}",
    "{method} for {subject} and {other}",
    "On {subject} in the presence of {other}",
    "Towards {adjective} {subject}: {method} meets {other}",
    "From {subject} to {other} by {method}",
    "A study of {method} for {adjective} {subject}",
]
ADJECTIVES = "adaptive efficient robust scalable incremental practical approximate fast".split()
RECORDS_A_GROUP = 32
FIRST_YEAR, LAST_YEAR = 2008, 2024


@dataclass(frozen=True)
class Member:
    person: str
    spellings: list[str]
    years: range


@dataclass(frozen=True)
class Record:
    title: str
    venue: str
    year: int
    authors: list[tuple[str, str]]  # spelling and person


def members_of(listed: str, group: int, rng: random.Random) -> list[Member]:
    """The head and the next two stay throughout; the others come and go."""
    members = []
    for rank, entry in enumerate(listed.split(", ")):
        first = FIRST_YEAR if rank < 3 else rng.randint(FIRST_YEAR, LAST_YEAR - 7)
        years = range(first, LAST_YEAR + 1 if rank < 3 else first + 8)
        members.append(Member(f"g{group}m{rank}", entry.split("|"), years))
    return members


def write_paper(
    field: Field, subjects: str, team: list[Member], guest: Member, rng: random.Random
) -> Record:
    year = rng.randint(FIRST_YEAR, LAST_YEAR)
    head, *present = [member for member in team if year in member.years]
    authors = rng.sample(present, min(len(present), rng.choice([1, 2, 2, 3, 3])))
    if year in guest.years and rng.random() < 0.15:
        authors.append(guest)
    if rng.random() < 0.75:
        authors.append(head)
    subject, other = rng.sample(subjects.split(", "), 2)
    title = rng.choice(TITLES).format(
        subject=subject,
        other=other,
        method=rng.choice(field.methods.split(", ")),
        adjective=rng.choice(ADJECTIVES),
    )
    return Record(
        f"{title[0].upper()}{title[1:]}.",
        rng.choice(field.venues.split(", ")),
        year,
        [(a.spellings[-1 if rng.random() < 0.3 else 0], a.person) for a in authors],
    )


def invent(rng: random.Random) -> Iterator[Record]:
    for number, field in enumerate(FIELDS):
        teams = [members_of(listed, 2 * number + n, rng) for n, listed in enumerate(field.groups)]
        for team, neighbours, subjects in zip(
            teams, teams[::-1], field.groups.values(), strict=True
        ):
            for _ in range(RECORDS_A_GROUP):
                yield write_paper(field, subjects, team, rng.choice(neighbours), rng)


def escaped(text: str) -> str:
    """ASCII with named entities, as in dblp.xml."""
    return "".join(c if c.isascii() else f"&{codepoint2name[ord(c)]};" for c in text)


def as_xml(key: str, record: Record) -> str:
    is_conference = record.venue.isupper()
    kind, place = ("inproceedings", "booktitle") if is_conference else ("article", "journal")
    fields = [("author", spelling) for spelling, _ in record.authors]
    fields += [("title", record.title), ("year", str(record.year)), (place, record.venue)]
    body = "".join(f"<{tag}>{escaped(text)}</{tag}>\n" for tag, text in fields)
    return f'<{kind} key="{key}">\n{body}</{kind}>\n'


def group_of(spelling: str) -> str:
    """The ambiguous name that a mention is scored under: its initial and its last word."""
    plain = unicodedata.normalize("NFKD", spelling).encode("ascii", "ignore").decode().lower()
    return f"{plain[0]} {plain.split()[-1]}"


def main(folder: Path) -> None:
    rng = random.Random(2009)
    records = sorted(invent(rng), key=lambda record: (record.year, record.title))
    keyed = {f"invented/{number:03}": record for number, record in enumerate(records, 1)}
    (folder / "records.xml").write_text(
        '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n'
        "<!-- Made by generate.py. Every person, title and venue here is invented. -->\n"
        + "".join(as_xml(key, record) for key, record in keyed.items())
        + "</dblp>\n"
    )
    with (folder / "truth.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["record", "position", "name", "person", "group"])
        for key, record in keyed.items():
            for position, (spelling, person) in enumerate(record.authors, 1):
                table.writerow([key, position, spelling, person, group_of(spelling)])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
