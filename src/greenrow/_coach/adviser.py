"""Advice for any position, from the quickest source that has it."""

import time
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from greenrow._base.errors import LimitError
from greenrow._coach.advice import Advice, Suggestion
from greenrow._coach.book import BOOK_TOP, look_up
from greenrow._coach.clock import Clock
from greenrow._coach.cover import covering
from greenrow._coach.glance import glance
from greenrow._coach.outlook import (
    familiar_first,
    offered_ids,
    planned,
    with_answers,
    without_limit,
)
from greenrow._game.position import Position

if TYPE_CHECKING:
    from greenrow._coach.planner import Planner

_SAMPLED_ANSWERS, _SAMPLED_GUESSES = 4000, 30_000


class Adviser:
    """Tries the book, a glance, the search, and last of all a look one guess ahead."""

    def __init__(self, position: Position, clock: Clock) -> None:
        self.clock, self.overtime = clock, position.guesses_left == 0
        position = covering(position) if len(position._candidate_ids) else planned(position)
        self.position = without_limit(position) if self.overtime else position

    @cached_property
    def planner(self) -> "Planner":
        started = time.perf_counter()
        from greenrow._coach.planner import Planner

        self.clock.discount(time.perf_counter() - started)
        return Planner(self.position, self.clock)

    def advise(self, top: int = 1, *, both_kinds: bool = False) -> Advice:
        """The best `top` guesses; with `both_kinds`, also the best answer, probe and any traps."""
        booked = look_up(self.position)
        if booked and top <= BOOK_TOP:
            return replace(booked, suggestions=booked.suggestions[:top])
        advice = glance(self.position, top, both_kinds=both_kinds) or self._search(top, both_kinds)
        if booked:
            known = {s.word for s in booked.suggestions}
            more = [s for s in advice.suggestions if s.word not in known]
            return replace(booked, suggestions=(*booked.suggestions, *more)[:top])
        if self.overtime:
            return Advice.of(
                [replace(s, chance=0.0) for s in advice.ranking], len(advice.suggestions), False
            )
        return advice

    def _search(self, top: int, both_kinds: bool) -> Advice:
        try:
            advice = self.planner.advise(top, both_kinds=both_kinds)
        except LimitError:
            return self._look_ahead(top)
        return advice if advice.suggestions else self._look_ahead(top)

    def _look_ahead(self, top: int) -> Advice:
        """Rank by the entropy of the colours, on an even sample if the lists are huge."""
        from greenrow._game.metrics import one_step_metrics

        position, lexicon = self.position, self.position.lexicon
        answers = familiar_first(lexicon, position._candidate_ids)
        if position.guesses_left == 1:
            ids = answers[:top]
        else:
            sample = answers[:: len(answers) // _SAMPLED_ANSWERS + 1]
            offered = offered_ids(position)
            ids = np.union1d(offered[:: len(offered) // _SAMPLED_GUESSES + 1], sample)
            sampled = with_answers(position, sample, lexicon._weights[sample])
            entropy = one_step_metrics(sampled, ids, self.clock).entropy
            order = np.lexsort((lexicon._familiarity[ids], ~np.isin(ids, answers), -entropy))
            ids = ids[order[(entropy[order] > 0) | np.isin(ids[order], answers)]]
        own = np.isin(ids, answers)
        wanted = sorted({*range(min(top, len(ids))), int(own.argmax()), int(own.argmin())})
        ranked = [
            Suggestion(lexicon.guesses[ids[n]], None, None, bool(own[n]), False, None)
            for n in wanted
        ]
        return Advice.of(ranked, top, None if position.guesses_left else True)
