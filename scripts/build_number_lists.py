"""Generate `primel` and `nerdle` from their rules.

Run from the project's root: python scripts/build_number_lists.py
"""

import math
from collections.abc import Iterator
from fractions import Fraction

from sources import write_data

NERDLE_LENGTH = 8
LONGEST_LEFT_SIDE = NERDLE_LENGTH - 2


def primes() -> list[str]:
    numbers = range(10_000, 100_000)
    return [str(n) for n in numbers if all(n % d for d in range(2, math.isqrt(n) + 1))]


def numbers(most_digits: int) -> range:
    """No number on the left starts with 0, which rules out 0 itself."""
    return range(1, 10 ** max(0, most_digits))


def equations(left: str, settled: Fraction, term: Fraction) -> Iterator[str]:
    """Every equation that extends `left`, which is worth `settled` plus its last `term`."""
    for number in numbers(LONGEST_LEFT_SIDE - len(left) - 1):
        for sign, before, last in (
            ("+", settled + term, Fraction(number)),
            ("-", settled + term, Fraction(-number)),
            ("*", settled, term * number),
            ("/", settled, term / number),
        ):
            longer, value = f"{left}{sign}{number}", before + last
            equation = f"{longer}={value}"
            if value.denominator == 1 and value >= 0 and len(equation) == NERDLE_LENGTH:
                yield equation
            yield from equations(longer, before, last)


def nerdle() -> list[str]:
    starts = numbers(LONGEST_LEFT_SIDE - 2)
    return sorted(e for n in starts for e in equations(str(n), Fraction(0), Fraction(n)))


def main() -> None:
    write_data("primel.txt.gz", "\n".join(primes()) + "\n")
    write_data("nerdle.txt.gz", "\n".join(nerdle()) + "\n")


if __name__ == "__main__":
    main()
