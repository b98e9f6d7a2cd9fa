"""Guess the encoding of a text from its first bytes."""

import codecs
import json
import re

from chardetng_py import EncodingDetector

XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")

# What the detector calls the code pages that Windows has extended.
_WINDOWS_NAMES = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950"}


def encoding_of(sample: bytes) -> str:
    """Return a form of Unicode, or else the code page that XML declares or chardetng finds."""
    if (unicode := json.detect_encoding(sample)) != "utf-8":  # by its mark, or by UTF-16's zeros
        return unicode.removesuffix("-sig")
    # chardetng gives up UTF-8 at one stray byte. And editors that save XML as UTF-8 leave its
    # declaration standing.
    valid = sample.decode("utf-8", "ignore")
    strays = len(sample) - len(valid.encode())
    accents = len(valid) - len(valid.encode("ascii", "ignore"))
    declared = XML_DECLARATION.match(sample)
    if accents > strays or accents == strays == 1 or not (strays or declared):
        return "utf-8"
    return codecs.lookup(declared[1].decode()).name if declared else _code_page(sample)


def _code_page(sample: bytes) -> str:
    detector = EncodingDetector()
    detector.feed(sample, last=False)

    def guess(domain: bytes | None) -> str:
        name = detector.guess(tld=domain, allow_utf8=False)
        return codecs.lookup(_WINDOWS_NAMES.get(name, name)).name

    # One letter is too little to leave Windows-1252 for, as `Guimarães` could be `Guimarăes`. The
    # detector is then told to expect Western text. But no name has `³`, its reading of `ł`.
    unbiased = guess(None)
    letters = set(sample.decode(unbiased, "replace")) - set(sample.decode("cp1252", "replace"))
    return guess(b"de") if len(letters) == 1 and "ł" not in letters else unbiased
