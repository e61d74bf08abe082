"""How text becomes tiles."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Spelling:
    """The case and letter rules of a list."""

    language: str | None = None
    fold_accents: bool = False

    def normal(self, text: str) -> str:
        """A word as it is shown: trimmed, composed and in lower case."""
        return unicodedata.normalize("NFC", text.strip().lower())

    def tiles(self, word: str) -> tuple[str, ...]:
        """The tiles of a word in normal form, as they are shown."""
        if word.isascii():
            return tuple(word)
        import regex

        return tuple(regex.findall(r"\X", word))

    def symbols(self, word: str) -> tuple[str, ...]:
        """The tiles of a word in normal form, as they are matched."""
        return self.tiles(word)
