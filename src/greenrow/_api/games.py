"""Public names: games."""

__all__: list[str] = []
