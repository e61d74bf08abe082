"""Public names: analysis."""

__all__: list[str] = []
