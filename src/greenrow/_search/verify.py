"""`verify`: replay a tree against every answer, trusting nothing that the search computed."""

from collections import Counter
from dataclasses import dataclass, field

from greenrow._base.errors import InputError
from greenrow._base.results import Record, Result
from greenrow._game.lexicon import Lexicon
from greenrow._game.lists import BUILT_IN, load_lexicon
from greenrow._game.position import Position
from greenrow._search.referee import objection, score
from greenrow._search.tree import Origin, Tree


@dataclass(frozen=True, kw_only=True)
class Verdict(Result):
    """Whether a strategy wins every game by the rules; if not, `fault` is the first failure.

    `optimal` is None when nothing was offered to prove it, as with a bare tree.
    """

    valid: bool
    total: int | None = None
    mean: float | None = None
    worst: int | None = None
    histogram: dict[int, int] = field(default_factory=dict)
    optimal: bool | None = None
    fault: str | None = None

    def records(self) -> list[Record]:
        return [{key: value for key, value in self.to_dict().items() if key != "histogram"}]


class _Fault(Exception):
    """A game that the tree does not win by the rules."""


def verify(tree: Tree, position: Position | None = None) -> Verdict:
    """Check a tree from `position`, by default the one that the tree was made for."""
    position = position or start_of(tree)
    lexicon = position.lexicon
    if tree._origin and tree._origin.digest != lexicon._word_digest:
        fault = f"The tree was made for other words than these: the {tree._origin.words} list."
        return Verdict(valid=False, fault=fault)
    symbols = lexicon._spelling.symbols
    allowed = {
        symbols(word)
        for word in (lexicon.answers if position.rules.answers_only else lexicon.guesses)
        if word not in position.excluded
    }
    lengths = {}
    for answer in lexicon.answers:
        fits = all(score(symbols(g), symbols(answer)) == c for g, c in position.history)
        if fits and answer not in position.excluded:
            try:
                lengths[answer] = _replay(tree, position, allowed, answer)
            except _Fault as fault:
                return Verdict(valid=False, fault=f"When the answer is {answer!r}, {fault}.")
    if not lengths:
        return Verdict(valid=False, fault="No answer fits the position that the tree starts from.")
    weight = sum(map(lexicon.weight, lengths))
    return Verdict(
        valid=True,
        total=sum(lengths.values()),
        mean=sum(lexicon.weight(answer) * turns for answer, turns in lengths.items()) / weight,
        worst=max(lengths.values()),
        histogram=dict(sorted(Counter(lengths.values()).items())),
    )


def start_of(tree: Tree, lexicon: Lexicon | None = None) -> Position:
    """The position that a tree was made for. A user's own list must be given."""
    origin: Origin | None = tree._origin
    if origin is None:
        return Position(words=lexicon or "nyt")
    if lexicon is None and origin.words not in BUILT_IN:
        raise InputError(
            "The tree was made for a list that is not built in. "
            "Name its files with --answers and --guesses."
        )
    lexicon = lexicon or load_lexicon(origin.words, length=len(tree.guess))
    start = Position(words=lexicon)._with(rules=origin.rules)
    if origin.digest != lexicon._word_digest:
        return start
    return start._with(history=origin.history, exclude=origin.excluded)


def _replay(tree: Tree, position: Position, allowed: set[tuple[str, ...]], answer: str) -> int:
    """Play one game, and count its guesses."""
    rules, spelling = position.rules, position.lexicon._spelling
    rows = [(word, colours) for word, colours in position.history]
    node = tree
    while True:
        guess, turn = spelling.symbols(node.guess), len(rows) + 1
        if guess not in allowed:
            raise _Fault(f"guess {turn}, {node.guess!r}, is not an allowed word")
        if rules.max_guesses and turn > rules.max_guesses:
            raise _Fault(f"guess {turn}, {node.guess!r}, is past the limit of {rules.max_guesses}")
        for word, colours in rows:
            if reason := objection(rules.mode, spelling.symbols(word), colours, guess):
                raise _Fault(
                    f"guess {turn}, {node.guess!r}, breaks {rules.mode} mode: "
                    f"{reason} of {word}={colours}"
                )
        colours = score(guess, spelling.symbols(answer))
        rows.append((node.guess, colours))
        if set(colours) == {"G"} and node.wins:
            return turn - len(position.history)
        if set(colours) == {"G"} or colours not in node.branches:
            path = " ".join(f"{word}={seen}" for word, seen in rows)
            raise _Fault(f"the tree has no branch for {path}")
        node = node.branches[colours]
