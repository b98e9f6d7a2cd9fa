"""Convert the LaTeX in a bibliography's fields to plain text."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from pylatexenc import latex2text, latexwalker

from ldadual.ingest.record import BadField

LONGEST_LATEX = 10_000
DEEPEST_BRACES = 50
_LONGEST_WORTH_PARSING = 500  # chosen by hand: pylatexenc is slow

# Exporters often leave these bare, and mean them as text.
_BARE = re.compile(r"(?<!\\)[%&#]")
_DOLLAR = re.compile(r"(?<!\\)\$")
_BRACES = re.compile(r"[{}]")
_TEXT_MACROS = {"LaTeX": "LaTeX", "TeX": "TeX", "textquotesingle": "'", "-": "", "relax": ""}
# Letters from the fonts for Vietnamese, Croatian and the like, and from Mathematical Reviews.
_LETTERS = dict(
    pair.split(":")
    for pair in "Dbar:Đ dbar:đ Dstroke:Đ dstroke:đ Dcroat:Đ dcroat:đ Uhorn:Ư UHORN:Ư uhorn:ư "
    "Ohorn:Ơ OHORN:Ơ ohorn:ơ Hbar:Ħ Lslash:Ł lslash:ł Oslash:Ø Schwa:Ə textschwa:ə Eth:Ð "
    "Thorn:Þ thorn:þ cprime:ʹ cdprime:ʺ".split()
)
# These set a font or a break, and print nothing.
_SILENT = re.compile(
    r"em|bf|it|sc|sl|sf|rm|tt|cal|up|\w+(shape|series|family|size|font|break|skip|fill)"
    r"|tiny|small|[Ll]arge|LARGE|[Hh]uge|protect|par|xspace|newblock|cyr|cyrchar|(un)?boldmath"
    r"|noindent|ignorespaces|left|right|[Bb]igg?[lr]?|\w+style|leavevmode"
)
_MACRO = re.compile(r"\\(?:([A-Za-z]+)(?![A-Za-z]| ?\{[^}]) ?|.)", re.DOTALL)
_ESCAPED = re.compile(r"\\([^A-Za-z\s])|[{}]")

# Dashes and quotation marks stay as typed, as they do in a field with no LaTeX.
_CONTEXT = latex2text.get_default_latex_context_db().filter_context(
    exclude_categories=["nonascii-specials"]
)
_CONTEXT.add_context_category(
    "bibliographies",
    prepend=True,
    macros=[
        *(latex2text.MacroTextSpec(name, text) for name, text in (_TEXT_MACROS | _LETTERS).items()),
        # Without a rule of their own, these would lose their arguments.
        *(latex2text.MacroTextSpec(name, discard=False) for name in ("mbox", "texttt", "textsf")),
        latex2text.MacroTextSpec("noopsort", ""),
    ],
    specials=[latex2text.SpecialsTextSpec("~", " ")],
)
_CONVERTER = latex2text.LatexNodes2Text(latex_context=_CONTEXT)
_WHEN_UNKNOWN = [
    (context, context.get_macro_spec("nosuchmacro"))
    for context in (_CONTEXT, latexwalker.get_default_latex_context_db())
]


def decode_latex(source: str) -> str:
    if "\\" not in source and source.count("$") < 2:
        return _BRACES.sub("", source).replace("~", " ")
    if len(source) > LONGEST_LATEX:
        raise BadField(f"a field with LaTeX is longer than {LONGEST_LATEX:,} characters")
    return _convert(source)


def decode_roughly(source: str) -> str:
    """Decode a long field such as an abstract. Bad LaTeX there is no reason to refuse a record."""
    if re.search(r"""\\[A-Za-z"'`^~]""", source) and len(source) <= _LONGEST_WORTH_PARSING:
        with suppress(BadField):
            return decode_latex(source)
    return _ESCAPED.sub(lambda found: found[1] or "", source)


def _spelled_out(macro: re.Match[str]) -> str:
    """Replace an undefined macro, such as the journal `\\apj`, by its own name."""
    name = macro[1]
    if name is None or _SILENT.fullmatch(name) or _is_known(name):
        return macro[0]
    return f"{{{name}}}{' ' * macro[0].endswith(' ')}"


def _is_known(name: str) -> bool:
    return any(context.get_macro_spec(name) is not spec for context, spec in _WHEN_UNKNOWN)


@lru_cache(maxsize=1 << 14)
def _convert(source: str) -> str:
    depths = accumulate(1 if brace == "{" else -1 for brace in _BRACES.findall(source))
    if max(depths, default=0) > DEEPEST_BRACES:
        raise BadField(f"braces are nested more than {DEEPEST_BRACES} deep")
    escaped = _MACRO.sub(_spelled_out, _BARE.sub(r"\\\g<0>", source))
    if len(_DOLLAR.findall(escaped)) % 2:
        escaped = _DOLLAR.sub(r"\\$", escaped)
    try:
        return str(_CONVERTER.latex_to_text(escaped))
    except Exception as error:  # pylatexenc raises many types on a macro that lacks an argument
        raise BadField(f"cannot read the LaTeX in {source[:40]!r}") from error
