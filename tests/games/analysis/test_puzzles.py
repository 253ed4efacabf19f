from itertools import accumulate
from random import Random

import pytest
from django.test import Client

from atara_site.people.services.erasure import erase_player
from games.analysis.puzzles.services import search_next_batch
from games.analysis.puzzles.solving import best_defence, solved_line, wins_in_game
from games.base.actors import SYSTEM
from games.models import Match, Puzzle
from games.records.services.storing import add_games
from games.rules import Position, Variant
from games.rules.playout import play_out
from tests import club

GAME = (club.RECORDS / "connection.agn").read_text().split("\n\n")[1]


def wins(position, turn, within):
    """By plain exhaustive search, with nothing but the rules."""
    after = position.play(turn)
    if outcome := after.outcome:
        return outcome.winner is position.to_play
    return within > 1 and all(
        any(wins(reply, last, within - 1) for last in reply.legal_turns()) for _, reply in after.successors()
    )


@pytest.mark.parametrize(("name", "seed"), [("4x16", 1), ("4x16", 2), ("3x12", 3), ("3x12-back-step", 4)])
def test_the_puzzles_of_a_game_are_those_that_an_exhaustive_search_finds(name, seed):
    start = Position.start(Variant.parse(name))
    turns = play_out(start, Random(seed))
    expected = {}
    for ply, position in enumerate(accumulate(turns, Position.play, initial=start)):
        legal = position.legal_turns()
        for within in (1, 2):
            if solutions := [turn for turn in legal if wins(position, turn, within)]:
                if solutions != legal:
                    expected[ply] = (position, within, solutions, turns[ply] not in solutions)
                break
    assert expected
    assert {win.ply: win[1:] for win in wins_in_game(start, turns)} == expected


def test_the_defence_refutes_every_wrong_turn_and_leaves_a_solution_the_fewest_wins(store):
    store(GAME)
    search_next_batch()
    puzzle = Puzzle.objects.filter(wins_in=2).first()

    def ways(position):
        return sum(wins(position, turn, 1) for turn in position.legal_turns())

    for turn, after in puzzle.start.successors():
        left = ways(after.play(best_defence(after)))
        if str(turn) in puzzle.solutions:
            assert 0 < left == min(ways(reply) for _, reply in after.successors())
            *_, end = accumulate(solved_line(puzzle.start, str(turn)), Position.play, initial=puzzle.start)
            assert end.outcome.winner is puzzle.start.to_play
        else:
            assert left == 0


def listed(client, **query):
    search_next_batch()
    return client.get("/api/v1/puzzles/", query).json()["results"]


def test_a_position_is_listed_once_for_as_long_as_one_of_its_games_stands(store, client):
    first = store(GAME)
    positions = [row["position"] for row in listed(client)]
    second = store(GAME)
    assert [row["position"] for row in listed(client)] == positions != []
    gone = listed(client)[0]["url"]
    Match.objects.filter(pk=first.match_id).update(status=Match.Status.VOID)
    assert [(row["position"], row["match"]) for row in listed(client)] == [
        (each, second.match_id) for each in positions
    ]
    assert client.get(gone).status_code == 404
    add_games(
        match=second.match, content='[Game "1"] ' + GAME.replace("d8-c9", "d8-b9"), by=SYSTEM, keep=True, replace=True
    )
    assert listed(client) == []


def test_a_player_is_offered_the_wins_that_they_missed(store, client, pair):
    ana, luis = pair
    game = store('[Game "2"] ' + GAME)
    missed = {row["id"]: row["position"].split()[4] for row in listed(client) if row["missed"]}
    assert game.red == luis
    assert "r" in missed.values()
    for player, side in ((luis, "r"), (ana, "g")):
        own = [pk for pk, to_play in missed.items() if to_play == side]
        assert [row["id"] for row in listed(client, missed_by=player.pk)] == own
        page = club.signed_in(Client(), club.as_player(player)).get("/me/").text
        assert (f"/puzzles/?missed_by={player.pk}" in page) == bool(own)


def test_the_front_page_has_a_puzzle_which_links_to_its_game_and_forgets_an_erased_name(store, client, pair):
    game = store(GAME)
    assert "Puzzle of the day" not in client.get("/").text
    search_next_batch()
    front = client.get("/").text
    [puzzle] = [each for each in Puzzle.objects.all() if f'"{each.get_absolute_url()}"' in front]
    page = client.get(puzzle.get_absolute_url()).text
    assert f"{game.get_absolute_url()}?ply={puzzle.ply}" in page
    assert "Ana Peña" in page
    erase_player(player=pair[0], by=SYSTEM)
    assert "Peña" not in client.get(puzzle.get_absolute_url()).text


def test_the_sheet_has_every_answer_after_the_diagrams(store, client):
    store(GAME)
    rows = listed(client, wins_in=2)
    diagrams, answers = client.get("/puzzles/sheet/", {"wins_in": 2}).text.split("<h2>Answers")
    assert diagrams.count("win in two turns") == len(rows) > 0
    assert "win in one turn" not in diagrams
    assert all(turn in answers for row in rows for turn in row["solutions"])


def test_the_end_of_a_win_in_two_is_not_shown_beside_its_beginning(store, client):
    game = store(club.record(seed=1))
    search_next_batch()
    beginning, end = (game.puzzles.get(ply=game.plies - left) for left in (3, 1))
    assert (beginning.wins_in, beginning.missed, end.wins_in) == (2, False, 1)

    def shown(**query):
        return [each for each in (beginning, end) if each in client.get("/puzzles/", query).context["page"].rows]

    assert (shown(), shown(wins_in=1)) == ([beginning], [end])


@pytest.mark.parametrize("address", ["/puzzles/", "/puzzles/sheet/", "/api/v1/puzzles/"])
def test_a_bad_choice_is_refused(db, client, address):
    assert [client.get(address, query).status_code for query in ({"wins_in": 3}, {"missed_by": "x"})] == [400, 400]
