"""Public names: games."""

from greenrow._coach.game import Game
from greenrow._game.boards import Boards
from greenrow._store.games import save_game, save_review

__all__ = ["Boards", "Game", "save_game", "save_review"]
