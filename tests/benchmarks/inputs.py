"""Inputs for the benchmarks: parts of a dblp XML file, and invented extremes."""

import json
import lzma
import random
import re
import zlib
from contextlib import ExitStack
from functools import cache
from itertools import product

_HEAD = b'<?xml version="1.0" encoding="ISO-8859-1"?>\n<dblp>\n'
_OPENING = re.compile(rb'<(\w+) key="([^"]*)"')
_AUTHOR = re.compile(rb"<author>[^<]*")
_SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]


def records_in(source):
    """The key and the text of each record of a file that has one tag to a line."""
    with lzma.open(source) as lines:
        for line in lines:
            if opening := _OPENING.match(line):
                text, closing = [line], b"</%s>" % opening[1]
                while closing not in text[-1]:
                    text.append(next(lines))
                yield opening[2], b"".join(text)


def lot(key):
    """A fixed, evenly spread number from 0 to 1, so that samples by it are nested."""
    return zlib.crc32(key) / 2**32


def split(source, parts):
    """Write each path of `parts` with the records whose key and text its function accepts."""
    with ExitStack() as stack:
        files = {}
        for path, accepts in parts.items():
            # Compressed as the whole is, so that reading a record costs about the same.
            files[stack.enter_context(lzma.open(path, "wb", preset=0))] = accepts
        for file in files:
            file.write(_HEAD)
        for key, text in records_in(source):
            for file, accepts in files.items():
                if accepts(key, text):
                    file.write(text)
        for file in files:
            file.write(b"</dblp>\n")


def new_records(source, path, count):
    """Write `count` records from all over a file, under keys that no other set has."""
    texts = [text.replace(b' key="', b' key="new/') for _, text in records_in(source)]
    path.write_bytes(b"".join([_HEAD, *texts[:: len(texts) // count][:count], b"</dblp>\n"]))
    return path


def varied_copy(source, path, number, share):
    """Write the first `share` of a file's records under new keys.

    In each copy but the first, half of the names get another surname. The others stay, so that
    blocks grow as they do in a larger bibliography.
    """
    ending = _SYLLABLES[number].encode()

    @cache
    def renamed(name):
        return name + ending if number and zlib.crc32(ending + name) >> 16 & 1 else name

    with lzma.open(source) as file:
        text = file.read()
    if share < 1:
        text = text[: text.index(b"\n<article ", int(share * len(text)))] + b"\n</dblp>\n"
    text = text.replace(b' key="', b' key="%d/' % number)
    unfinished = path.with_suffix(".partial")
    unfinished.write_bytes(_AUTHOR.sub(lambda found: renamed(found[0]), text))
    unfinished.replace(path)


def one_common_name(path, mentions=20_000, persons=500):
    """Each person of that name has co-authors, words and venues, some shared with the others."""
    rng = random.Random(0)
    names, words, venues = _names(rng, 8 * persons), _words(rng, 3_000), _words(rng, 200)
    habits = [
        (rng.sample(names, 12), rng.sample(words, 40), rng.sample(venues, 4))
        for _ in range(persons)
    ]
    papers = (rng.choice(habits) for _ in range(mentions))
    return _write(path, rng, [(["Wei Wang", *rng.sample(n, 2)], w, v) for n, w, v in papers])


def huge_author_lists(path, papers=100, authors=3_000):
    """Papers of one collaboration, each signed by most of its members."""
    rng = random.Random(0)
    members, words, venues = _names(rng, authors * 6 // 5), _words(rng, 200), _words(rng, 3)
    return _write(path, rng, [(rng.sample(members, authors), words, venues) for _ in range(papers)])


def _words(rng, count):
    return ["".join(rng.choices(_SYLLABLES, k=3)) for _ in range(count)]


def _names(rng, count):
    given, surnames = _words(rng, count // 5 + 1), _words(rng, count // 2 + 1)
    return [f"{rng.choice(given)} {rng.choice(surnames)}".title() for _ in range(count)]


def _write(path, rng, papers):
    with open(path, "w") as file:
        for number, (authors, words, venues) in enumerate(papers):
            record = {
                "key": f"invented/{number}",
                "title": " ".join(rng.sample(words, 7)),
                "venue": rng.choice(venues),
                "year": rng.randint(2000, 2024),
                "authors": [{"name": name} for name in authors],
            }
            print(json.dumps(record), file=file)
    return path
