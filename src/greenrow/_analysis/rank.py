"""`rank`: guesses in order of any metric."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from greenrow._analysis.criteria import ONE_STEP, criterion_named, losses_of, values_of
from greenrow._analysis.frequency import caption
from greenrow._analysis.rows import Found, RankedGuess, Ranking
from greenrow._analysis.strategies import Strategy, name_of
from greenrow._base.arrays import Ints
from greenrow._base.budget import Budget, Run
from greenrow._base.errors import InputError
from greenrow._game.lexicon import Lexicon
from greenrow._game.metrics import Metrics, one_step_metrics
from greenrow._game.position import Position, as_words

_EXTRA_COLUMNS = {
    "entropy2": ("entropy2",),
    "total": ("total", "mean", "proven", "nodes", "seconds"),
    "depth": ("depth", "proven", "nodes", "seconds"),
    "simulated": ("total", "mean", "worst", "lost"),
    "frontier": ("total", "mean", "worst", "proven"),
}


def rank(
    position: Position,
    *,
    by: str = "remaining",
    only: str | Iterable[str] = (),
    top: int = 0,
    bottom: int | None = None,
    pareto: bool = False,
    strategy: str | Strategy = "remaining",
    seed: int = 0,
    budget: Budget | None = None,
) -> Ranking:
    """Rank the legal guesses, or `only` some. `top` keeps the best few and `bottom` the worst.

    0 keeps all; by a metric that needs a search, a `top` is far quicker. `pareto` keeps the words
    that no other beats on both `by` and the worst case. By "simulated", `strategy` plays on.
    """
    by = criterion_named(by)
    if min(top, bottom or 0) < 0:
        raise InputError(f"The number of rows must be 0 or more, not {min(top, bottom or 0)}.")
    if top and bottom is not None:
        raise InputError("Choose one of --top and --bottom.")
    position._require_open()
    run, named = Run(budget), playable_ids(position, only)
    # Quick as they are, these metrics must not be cut short when a search is still to come.
    metrics = one_step_metrics(
        position, named if len(named) else None, run, finish=by not in ONE_STEP
    )
    count, extra = len(named) or len(position._legal_ids), _EXTRA_COLUMNS.get(by, ())
    found: list[Found] = []
    if by in ONE_STEP:
        losses = losses_of(metrics, "remaining" if pareto and by == "largest" else by)
        picks = np.lexsort((metrics.ids, ~np.isin(metrics.ids, position._candidate_ids), losses))
        losses, complete = losses[picks], len(picks) == count
    else:
        if pareto and by in ("total", "depth"):
            by, extra = "total", _EXTRA_COLUMNS["frontier"]
        searched = _search(metrics, by, 0 if pareto else top, pareto, strategy, seed, run)
        searched.sort(key=lambda entry: entry[1].loss)
        index = {word: n for n, word in enumerate(position.lexicon._words(metrics.ids))}
        picks = np.array([index[word] for word, _ in searched], int)
        found = [entry for _, entry in searched]
        losses, complete = np.array([entry.loss for entry in found]), not run.stop_flag[0]
    shown = np.arange(len(picks))
    if pareto and by != "total":
        worst = [f.figures["worst"] for f in found] if by == "simulated" else metrics.largest[picks]
        shown = _undominated(losses, np.array(worst))
    shown = shown[: top or None] if bottom is None else shown[::-1][: bottom or None]
    rows = build_rows(metrics, picks[shown], np.searchsorted(losses, losses[shown]) + 1)
    if found:
        rows = [row._replace(**found[n].figures) for row, n in zip(rows, shown, strict=True)]  # type: ignore[arg-type]
    return Ranking(
        game=caption(position),
        by=by,
        strategy=name_of(strategy) if by == "simulated" else None,
        pareto=pareto,
        worst_first=bottom is not None,
        answers=len(position._candidate_ids),
        guesses=count,
        complete=complete,
        seconds=run.seconds,
        interrupted=run.interrupted,
        rows=tuple(rows),
        _extra_columns=extra,
    )


def playable_ids(position: Position, words: str | Iterable[str]) -> Ints:
    """The ids of words as a user named them, once each. All must be legal here."""
    ids = list(dict.fromkeys(map(position._legal_id, as_words(words))))
    for word in position.excluded:
        if position.lexicon._id(word) in ids:
            raise InputError(f"{word!r} is excluded, so it cannot be played.")
    return np.array(ids, np.int64)


def _search(
    metrics: Metrics, by: str, keep: int, pareto: bool, bot: str | Strategy, seed: int, run: Run
) -> list[tuple[str, Found]]:
    """Promising words go first: they set a bar for the rest, and matter most if time runs out."""
    position, lexicon = metrics.position, metrics.position.lexicon
    probe = ~np.isin(metrics.ids, position._candidate_ids)
    ids = metrics.ids[np.lexsort((metrics.ids, -metrics.entropy, probe & (by == "depth")))]
    if by == "entropy2":
        from greenrow._analysis.lookahead import two_step_entropy

        bits = two_step_entropy(position, ids, keep, run)
        return [(lexicon.guesses[g], Found(-b, {"entropy2": b})) for g, b in bits.items()]
    if by == "simulated":
        from greenrow._analysis.openers import simulated_means

        return list(simulated_means(position, lexicon._words(ids), keep, bot, seed, run).items())
    from greenrow._analysis import exact

    if pareto:
        return exact.frontier(position, lexicon._words(ids), run)
    search = exact.totals if by == "total" else exact.depths
    return list(search(position, lexicon._words(ids), keep, run).items())


def _undominated(losses: Ints, worst: Ints) -> Ints:
    """The indices of points that no other equals or beats on both, exact twins aside."""
    kept: list[int] = []
    last = (math.inf, math.inf)
    for n in np.lexsort((worst, losses)).tolist():
        if worst[n] < last[1] or (losses[n], worst[n]) == last:
            kept.append(n)
            last = (losses[n], worst[n])
    return np.array(kept, int)


def build_rows(metrics: Metrics, picks: Ints, ranks: Ints) -> list[RankedGuess]:
    """The rows of the guesses at the indices `picks` of `metrics`."""
    position, ids = metrics.position, metrics.ids[picks]
    columns: list[Sequence[object]] = [
        ranks.tolist(),
        position.lexicon._words(ids),
        position.lexicon._is_answer[ids].tolist(),
        np.isin(ids, position._candidate_ids).tolist(),
        [place or None for place in _frequency_ranks(position.lexicon)[ids].tolist()],
        *(values_of(metrics, name)[picks].tolist() for name in ONE_STEP),
    ]
    return list(map(RankedGuess, *columns))  # type: ignore[arg-type]


def _frequency_ranks(lexicon: Lexicon) -> Ints:
    """Each answer's place from the commonest, by list order or weight; 0 where there is none."""
    ranks, answers = np.zeros(len(lexicon.guesses), int), lexicon._answer_ids
    if lexicon._ranked:
        ranks[answers] = np.arange(len(answers)) + 1
    elif lexicon.weighted:
        rarity = -lexicon._weights[answers]
        ranks[answers] = np.searchsorted(np.sort(rarity), rarity) + 1
    return ranks
