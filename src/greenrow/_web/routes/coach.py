"""Positions, hints, reviews and statistics."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from pydantic import Field

from greenrow._base.budget import Budget
from greenrow._base.results import Result
from greenrow._coach.hint import Hint, hint
from greenrow._coach.review import Review, read_game, review
from greenrow._store.games import save_review
from greenrow._web.bodies import BoardsBody, PositionBody, SearchBody, Word
from greenrow._web.replies import BoardState, board_states
from greenrow._web.schemas import json_type
from greenrow._web.state import search, state_of

router = APIRouter(tags=["Coach"])


class HintBody(SearchBody, BoardsBody):
    top: int = 5
    """How many guesses to suggest."""


class ReviewBody(SearchBody, PositionBody):
    guesses: list[Word] = Field(default=[], max_length=200)
    """The words played after `history`, or rows with their colours."""
    answer: Word | None = None
    """By default the last guess."""
    save: bool = False
    """Keep the review for the statistics."""


@dataclass(frozen=True)
class PositionState:
    """The boards after a history, and the guess limit that applies; 0 is none."""

    boards: list[BoardState]
    max_guesses: int


@router.post("/position")
def read_position(request: Request, body: BoardsBody) -> PositionState:
    """Read a history, and check that each of its guesses was allowed. This needs no search."""
    boards = state_of(request).boards(body)
    return PositionState(board_states(boards), boards.rules.max_guesses)


@router.post("/hint", response_model=json_type(Hint))
async def give_hint(request: Request, body: HintBody) -> Response:
    """The best next guesses, as `greenrow hint`. Several boards get a `BoardsHint`."""

    def work(budget: Budget) -> Result:
        boards = state_of(request).boards(body)
        return hint(boards.positions[0], top=body.top, budget=budget)

    return await search(request, body, work, "hint")


@router.post("/review", response_model=json_type(Review))
async def review_game(request: Request, body: ReviewBody) -> Response:
    """Grade a game, as `greenrow review`."""

    def work(budget: Budget) -> Review:
        played, answer = read_game(state_of(request).position(body), body.guesses, body.answer)
        result = review(played, answer=answer, budget=budget)
        if body.save and not budget.cancel.is_set():
            save_review(played, result)
        return result

    return await search(request, body, work, "hint")
