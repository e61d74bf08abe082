"""Public names: positions and the exact solver."""

from greenrow._base.budget import Budget, Progress
from greenrow._base.errors import (
    GreenrowError,
    IllegalGuessError,
    InputError,
    LimitError,
    NoAnswerError,
)
from greenrow._game.contents import Contents, contents
from greenrow._game.feedback import feedback
from greenrow._game.lexicon import Lexicon
from greenrow._game.lists import load_lexicon
from greenrow._game.position import Position
from greenrow._search.proofs.certificate import Certificate, load_certificate
from greenrow._search.proofs.certify import CertifiedSolution, certify
from greenrow._search.solution import Solution
from greenrow._search.solve import solve
from greenrow._search.tree import Tree
from greenrow._search.tree_files import load_tree
from greenrow._search.verify import Verdict, verify

__all__ = [
    "Budget",
    "Certificate",
    "CertifiedSolution",
    "Contents",
    "GreenrowError",
    "IllegalGuessError",
    "InputError",
    "Lexicon",
    "LimitError",
    "NoAnswerError",
    "Position",
    "Progress",
    "Solution",
    "Tree",
    "Verdict",
    "certify",
    "contents",
    "feedback",
    "load_certificate",
    "load_lexicon",
    "load_tree",
    "solve",
    "verify",
]
