"""Public names: openings."""

__all__: list[str] = []
