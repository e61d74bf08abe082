"""Public names: openings."""

from greenrow._openings.score import Opening, score_opening
from greenrow._openings.search import Openings, search_openings

__all__ = ["Opening", "Openings", "score_opening", "search_openings"]
