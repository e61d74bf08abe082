"""Loading a lexicon: a built-in list, a user's files, or both."""

import functools

from greenrow._base.errors import InputError
from greenrow._base.files import PathLike, read_text
from greenrow._game.lexicon import Lexicon, Skipped
from greenrow._game.packaged import LIKELY_PRIOR, packaged_priors
from greenrow._game.packaged import packaged_text as packaged_text
from greenrow._game.spelling import Spelling

BUILT_IN = ("nyt", "original", "nyt2022")


@functools.cache
def _built_in(name: str) -> Lexicon:
    if name not in BUILT_IN:
        raise InputError(
            f"Unknown list {name!r}. Choose from {', '.join(BUILT_IN)}, "
            "or give a file with --answers."
        )
    priors = packaged_priors("nyt-priors.txt.gz")
    if name == "nyt":
        likely = sorted(word for word, prior in priors.items() if prior >= LIKELY_PRIOR)
        lexicon = Lexicon({w: priors[w] // LIKELY_PRIOR for w in likely}, priors, name=name)
    else:
        answers, guesses = (packaged_text(f"{name}-{kind}.txt") for kind in ("answers", "guesses"))
        lexicon = Lexicon(answers.split(), guesses.split(), name=name)
    lexicon._priors = priors
    return lexicon


def load_lexicon(
    words: str | None = None,
    *,
    answers: PathLike | None = None,
    guesses: PathLike | None = None,
    length: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """A built-in list by name (`nyt` by default), or a list read from files.

    `answers` alone are also the only guesses; with `words`, that list's guesses are allowed too.
    """
    base = _built_in(words or "nyt") if words or answers is None else None
    if base and length not in (None, base.length):
        raise InputError(f"The {base.name} list has only words of {base.length} letters.")
    if base and answers is None and guesses is None:
        return base
    spelling = Spelling(language)
    skipped: list[Skipped] = []

    def read(path: PathLike) -> list[str]:
        nonlocal length
        lines = enumerate(read_text(path, encoding).splitlines(), 1)
        found = [(n, spelling.normal(word)) for n, line in lines for word in line.split()]
        if not found:
            raise InputError(f"{path} has no words.")
        sizes = [len(spelling.tiles(word)) for _, word in found]
        length = length or (base.length if base else sizes[0] if len(set(sizes)) == 1 else 5)
        if length not in sizes:
            raise InputError(f"{path} has no words of {length} letters. Choose one with --length.")
        sized = list(zip(found, sizes, strict=True))
        skipped.extend(Skipped(n, f"not {length} letters") for (n, _), s in sized if s != length)
        return [word for (_, word), size in sized if size == length]

    own_answers = read(answers) if answers is not None else base.answers if base else ()
    own_guesses = read(guesses) if guesses is not None else []
    lexicon = Lexicon(
        own_answers, [*own_guesses, *(base.guesses if base and words else ())], language=language
    )
    lexicon._skipped = tuple(skipped)
    return lexicon
