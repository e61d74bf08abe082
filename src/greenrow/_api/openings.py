"""Public names: openings."""

from greenrow._openings.score import Opening, score_opening

__all__ = ["Opening", "score_opening"]
