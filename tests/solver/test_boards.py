"""Several boards: the notation, the modes, and the planner against brute force."""

import functools
import itertools
import math
import random
from fractions import Fraction

import pytest
from oracle import MODES, random_position, trap_position

from greenrow import (
    Boards,
    Budget,
    IllegalGuessError,
    InputError,
    Lexicon,
    hint,
    nudge,
    simulate_boards,
)
from greenrow._proofs.referee import objection, score

HISTORY = "crane=BBGBG,BBBBB slate=GGGGG,YBBYB"


def test_undo_changes_every_board(cases):
    case = cases["multiboard-undo"]
    rows = zip(*case["input"]["boards"], strict=True)
    boards = Boards([(a[0], f"{a[1]},{b[1]}") for a, b in rows], words="original")
    counts = [[len(p.candidates) for p in b.positions] for b in (boards, boards.undo())]
    assert counts == [case["expected"]["counts_before"], case["expected"]["counts_after"]]
    assert [p.solved for p in boards.undo().positions] == case["expected"]["solved_after"]


@pytest.mark.parametrize(
    "row", ["moist=,bbbgg", "MOIST ,⬛⬛⬛🟩🟩", "moist=ggggg,00022", "moist=bbbgg"]
)
def test_a_solved_board_has_an_empty_field(row):
    boards = Boards(f"{HISTORY} {row}")
    assert str(boards) == f"{HISTORY} moist=,BBBGG"
    assert Boards(str(boards)) == boards
    assert boards.guesses_left == 4


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("crane=bbbbb,", "no colours for board 2"),
        ("crane=bbbbb,bbbbb slate=bbbbb", "colours for 1 of 2"),
        (f"{HISTORY} moist=bbbbb,bbbbb", "Board 1 is solved"),
        ("crane=" + ",".join(["bbbbb"] * 33), "1 to 32 boards"),
        ("crane=ggggg,ggggg slate=,", "after the game was won"),
    ],
)
def test_bad_rows_are_explained(history, message):
    with pytest.raises(InputError, match=message):
        Boards(history)


def test_each_game_has_its_own_limit():
    limits = {n: Boards(boards=n).guesses_left for n in (1, 2, 4, 8, 16, 32)}
    assert limits == {1: 6, 2: 7, 4: 9, 8: 13, 16: 21, 32: 37}


def test_hard_mode_asks_for_one_unsolved_board():
    boards = Boards("crane=gbbbb,bbbbg", mode="hard")
    assert {"cloud", "title"} <= set(boards.legal_guesses)
    assert "moist" not in boards.legal_guesses
    with pytest.raises(IllegalGuessError, match="green 'c'"):
        boards.play("moist", "bbbbb,bbbbb")
    with pytest.raises(IllegalGuessError, match="Board 2"):
        boards.play("cloud", "ggggg,bbbbb").play("climb", ",bbbbb")


def random_boards(seed, weigh=lambda weight, rng: weight % 7 + 1):
    """Two or three small boards, sometimes with a row played."""
    rng, start = random.Random(seed), random_position(seed, answers=7, guesses=4)
    count = rng.choice([2, 2, 3])
    lexicon = start.lexicon
    weights = {word: weigh(lexicon.weight(word), rng) for word in lexicon.answers[: 10 - 2 * count]}
    boards = Boards(
        boards=count,
        words=Lexicon(weights, lexicon.guesses),
        mode=start.rules.mode if seed % 2 else "normal",
        max_guesses=rng.choice([0, count, count + 1, count + 2, count + 3]),
    )
    if rng.random() < 0.5:
        word, secrets = rng.choice(lexicon.guesses), rng.choices(list(weights), k=count)
        boards = boards.play(word, boards.colours_against(word, secrets))
    return boards


def brute_force(boards):
    """For each guess, the least chance of a loss and then the least mean, over joint outcomes."""
    lexicon, mode, colours = boards.lexicon, boards.rules.mode, functools.cache(score)

    def figures(state, left, guess):
        outcomes = []
        for answers, pool in state:
            groups, total = {}, sum(map(lexicon.weight, answers))
            for answer in answers:
                groups.setdefault(colours(guess, answer), []).append(answer)
            outcomes.append([])
            for seen, group in groups.items():
                legal = tuple(w for w in pool if not objection(mode, guess, seen, w))
                board = None if group == [guess] else (tuple(group), legal)
                outcomes[-1].append((Fraction(sum(map(lexicon.weight, group)), total), board))
        if all(len(each) == 1 and each[0][1] for each in outcomes):
            return math.inf, math.inf
        lost, mean = 0, 1
        for outcome in itertools.product(*outcomes):
            chance = math.prod(chance for chance, _ in outcome)
            after = best(tuple(sorted(b for _, b in outcome if b)), max(-1, left - 1))
            lost, mean = lost + chance * after[0], mean + chance * after[1]
        return lost, mean

    @functools.cache
    def best(state, left):
        if not state:
            return left < 0, 0
        options = (figures(state, left, g) for g in {w for _, pool in state for w in pool})
        return min(options)

    open_boards = map(boards.in_mode, boards.open)
    state = tuple((p.candidates, p.legal_guesses) for p in open_boards)
    left = math.inf if boards.guesses_left is None else boards.guesses_left
    return {guess: figures(state, left, guess) for guess in boards.legal_guesses}


def trap_boards(seed):
    """Two boards of a trap-shaped game, after a guess or two."""
    position, rng = trap_position(seed), random.Random(seed)
    boards = Boards(boards=2, words=position.lexicon, **vars(position.rules))
    secrets = rng.choices(position.candidates, k=2)
    for _ in range(2):
        if not boards.solved:
            word = rng.choice(boards.legal_guesses)
            boards = boards.play(word, boards.colours_against(word, secrets))
    return boards


def lopsided_boards(seed):
    """Weights of up to a million to one, some of them nearly equal."""
    return random_boards(seed, lambda _, rng: rng.choice([1, 1, 2, 999, 999_999, 1_000_000]))


@pytest.mark.parametrize(
    ("make", "count"), [(random_boards, 120), (lopsided_boards, 200), (trap_boards, 30)]
)
def test_endgames_match_brute_force(make, count):
    proofs = 0
    for seed in range(count):
        boards = make(seed)
        if boards.solved:
            continue
        truth, suggestions = brute_force(boards), hint(boards, top=3).suggestions
        ranked = sorted(truth.values())
        assert suggestions, seed
        for rank, found in enumerate(suggestions):
            assert found.word in truth, seed
            # Playing the lost games of a trap out can take more effort than a hint has.
            assert found.proven or boards.rules.mode != "normal" or found.chance < 1, seed
            if found.proven:
                proofs += 1
                loss, mean = truth[found.word]
                assert loss == ranked[rank][0], seed
                assert (found.chance == 1) == (loss == 0), seed
                assert found.chance == pytest.approx(float(1 - loss), abs=1e-15), seed
                assert found.mean == pytest.approx(float(mean), abs=1e-8), seed
                assert found.mean == pytest.approx(float(ranked[rank][1]), abs=1e-8), seed
            if found.chance == 1 and boards.guesses_left is not None:
                assert found.worst <= boards.guesses_left, seed
    assert proofs > count


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("weight", [250, 10**6, 10**12])
def test_a_sure_win_comes_first_whatever_the_weights(count, weight):
    rare = dict.fromkeys(["might", "night", "fight", "eight"][: count + 1], 1)
    lexicon = Lexicon({"light": weight, **rare}, ["lemon"])
    sure, risky = hint(
        Boards(boards=count, words=lexicon, max_guesses=count + 1), top=2
    ).suggestions
    assert (sure.word, sure.chance, sure.proven) == ("lemon", 1, True)
    assert (risky.word, risky.chance < 1, risky.mean < sure.mean) == ("light", True, True)
    # Three boards of such weights pass the range of a loss, so theirs are rounded.
    assert risky.proven == (weight**count < 2**96)


@pytest.mark.parametrize("limit", [4, 5, 7])
def test_estimates_come_in_the_order_of_their_figures(limit):
    boards = Boards("crane=bbbbb,bbyby", words="original", max_guesses=limit)
    figures = [(-s.chance, round(s.mean, 9)) for s in hint(boards).suggestions]
    assert figures == sorted(figures)


def test_games_that_are_too_long_are_not_played_out(monkeypatch):
    monkeypatch.setattr("greenrow._solver.boards._ROUND_CELLS", 1000)
    suggestions = hint(Boards("crane=bbbbb,bbyby", words="original")).suggestions
    assert [s.mean for s in suggestions] == [None] * 5


def test_a_certain_word_is_played_at_once():
    advice = hint(Boards("crane=bbbbb,ggggb", words="original", exclude="crank"))
    assert [c.word for c in advice.candidates if c.board == 2] == []
    assert advice.boards[1].others
    advice = hint(Boards("crane=bbbbb,ggggb", words="original"))
    assert [s.word for s in advice.suggestions] == ["crank"]


def test_a_slip_names_its_board_and_its_repair():
    advice = hint(Boards("salet=bbbbb,BBYYY title=bbbbb,BYYYG", words="original"))
    assert advice.faults[0].text.startswith("Board 2: No word could produce row 2")
    first = advice.repairs[0]
    assert (first.board, first.row, first.colours, first.candidates) == (2, 2, "YYBYG", ("elite",))
    assert not advice.suggestions


def test_a_nudge_for_each_unsolved_board():
    solved, unsolved = nudge(Boards(HISTORY, words="original")).boards
    assert (solved, unsolved.remaining) == (None, 12)


def test_no_mean_is_given_for_a_game_too_large_to_play_out(cli):
    suggestions = hint(Boards(boards=32, words="original")).suggestions
    assert {(s.mean, s.chance, s.proven) for s in suggestions} == {(None, None, False)}
    assert "Too large to play out" in cli("hint --boards 2 --words primel").out


def test_several_boards_are_refused_by_name_elsewhere(cli):
    ran = cli("rank crane=bbyby,bbbbb")
    assert (ran.status, "several boards" in ran.err) == (2, True)


def test_long_words_and_many_boards():
    rng = random.Random(1)
    lexicon = Lexicon(["".join(rng.choices("abcd", k=14)) for _ in range(90)])
    result = simulate_boards(Boards(boards=32, words=lexicon), games=2)
    assert 32 <= result.mean <= 34


@pytest.mark.parametrize("mode", MODES)
def test_simulated_games_are_legal_and_repeatable(mode):
    start = Boards(boards=3, words="original", mode=mode, max_guesses=5)
    one, two = (
        simulate_boards(start, games=12, first="salet", seed=5, budget=Budget(threads=threads))
        for threads in (1, 2)
    )
    assert one.records() == two.records()
    for record in one.records():
        boards = start
        for word in record["played"].split():
            boards = boards.play(word, boards.colours_against(word, record["secrets"].split(",")))
        assert boards.solved
        assert (record["secrets"] in one.lost) == (len(boards.history) > 5)
    assert one.lost
    assert one.total == sum(turns * games for turns, games in one.histogram.items())


@pytest.mark.slow
@pytest.mark.parametrize(("count", "mean"), [(2, 4.746), (4, 6.864), (8, 10.638)])
def test_two_thousand_games(count, mean):
    """The figures of docs/games.md. benchmarks/games.py sets them beside their targets."""
    result = simulate_boards(Boards(boards=count, words="original"), games=2000)
    assert not result.lost
    assert result.mean == pytest.approx(mean, abs=0.01)


def test_a_row_that_is_made_green_ends_the_game():
    twice = Boards("crane=bbyby crane=ggggg", strict=False)
    assert str(twice.recoloured(1, "ggggg")) == "crane=GGGGG"
