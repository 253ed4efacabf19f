from datetime import date

import pytest
from django.utils import timezone

from games.actors import SYSTEM
from games.models import Club, Game, Match, Player, Submission
from games.notation.limits import MAX_UPLOAD_BYTES
from games.refusals import BadInput, NotAllowed, TooLarge
from games.services.archive import ArchiveOptions, import_matches, plan_archive, store_archive
from games.services.players import edit_player
from tests import club

pytestmark = pytest.mark.django_db

ANA, LUIS = "Ana Gil", "Luis Paz"


def games(winners, first=ANA, second=LUIS, *, seed=0, numbered=False, **tags):
    """`winners` has a letter a game: f or s for who won, = for a draw, x for a faulty win of the first."""
    texts = []
    for number, winner in enumerate(winners, 1):
        red, green = (first, second) if number % 2 else (second, first)
        own = {"Red": red, "Green": green, "Date": "2025.03.14", **({"Game": number} if numbered else {}), **tags}
        text = club.record("1-0" if (winner != "s") == bool(number % 2) else "0-1", seed + number, **own)
        if winner == "=":
            text = "".join(f'[{name} "{value}"]\n' for name, value in own.items()) + "1. a1 a5 1/2-1/2\n"
        texts.append(text.replace("\n1. ", "\n1. h99 ") if winner == "x" else text)
    return "\n".join(texts)


def run(text, seconds=None, **options):
    submission = store_archive(content=text.encode(), by=SYSTEM)
    plan = plan_archive(text.encode(), ArchiveOptions(**options))
    progress = import_matches(plan=plan, submission=submission, by=SYSTEM, seconds=seconds)
    assert progress.refused == []
    return plan


def scores():
    return [(match.best_of, match.score and str(match.score)) for match in Match.objects.order_by("pk")]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (lambda: games("f"), {}, [(1, "1–0")]),
        (lambda: games("fsf"), {}, [(3, "2–1")]),
        (lambda: games("s=fs"), {}, [(3, "1–2")]),
        (lambda: games("fs"), {}, [(3, "1–1")]),
        (lambda: games("ffss"), {}, [(5, "2–2")]),
        (lambda: games("ffss"), {"best_of": 3}, [(3, "2–0"), (3, "0–2")]),
        (lambda: games("fff", numbered=True), {"best_of": 3}, [(5, "3–0")]),
        (lambda: games("ff", numbered=True) + games("ss", seed=5, numbered=True), {}, [(3, "2–0"), (3, "0–2")]),
        (lambda: games("f", Round=1) + games("s", seed=5, Round=2), {}, [(1, "1–0"), (1, "0–1")]),
        (lambda: games("f") + games("s", seed=5, Date="2024.01.01"), {}, [(1, "0–1"), (1, "1–0")]),
        (lambda: games("f", Game=1) + games("f", seed=5, Game=2, Date="2025.03.15"), {}, [(3, "2–0")]),
        (
            lambda: games("s", Game=2) + games("f", "Eva", "Noa") + games("s", seed=5, Game=1),
            {},
            [(3, "0–2"), (1, "1–0")],
        ),
        (lambda: games("f") + games("f", Date="2025.04.01"), {}, [(1, "1–0"), (1, "1–0")]),
    ],
)
def test_games_group_into_matches_and_are_imported_once(text, options, expected):
    run(text(), **options)
    assert scores() == expected
    assert not Match.objects.filter(records_disagree=True).exists()
    assert run(text(), **options).matches == []
    assert Submission.objects.count() == 1


def test_matches_keep_their_dates_and_undated_ones_take_the_chosen_day():
    run(games("f") + games("f", "Eva", "Noa", Date="????.??.??"), undated_on=date(2020, 5, 1), rated=False)
    days = [timezone.localdate(match.played_at, Club.current().zone) for match in Match.objects.filter(rated=False)]
    assert sorted(days) == [date(2020, 5, 1), date(2025, 3, 14)]


def test_a_match_waits_for_its_faulty_game_to_be_mended():
    plan = run(games("sxf") + games("f", "Eva", "Noa"))
    assert [each.game.verdict.fault.ply for each in plan.left_out] == [1]
    assert scores() == [(3, None), (1, "1–0")]
    run(games("sff") + games("f", "Eva", "Noa"))
    assert [game.number for game in Match.objects.earliest("pk").games.all()] == [1, 2, 3]
    assert scores() == [(3, "2–1"), (1, "1–0")]


def test_games_that_cannot_be_placed_are_listed_with_the_reason():
    text = club.record() + games("f", ANA, "GIL, Ana") + games("f", Date="2190.01.01") + games("f") + games("f")
    reasons = [str(each.reason) for each in run(text).left_out]
    for reason, cause in zip(reasons, ("who played", "same player", "future", "same game as on line"), strict=True):
        assert cause in reason
    assert Game.objects.count() == 1


def test_namesakes_are_never_guessed_between():
    _, meant = club.player(ANA), club.player(ANA)
    assert "Choose who is meant" in str(run(games("f")).left_out[0].reason)
    assert Player.objects.count() == 2
    run(games("f"), choices={1: f"player-{meant.pk}"})
    assert Match.objects.get().winner == meant
    assert run(games("f")).matches == []


def test_a_near_miss_is_somebody_new_unless_the_organiser_says_otherwise():
    ana = club.player(ANA)
    text = games("f", "Ana Gill") + games("s", ANA, "Luis Pas", seed=3, Round=2)
    assert [name.text for name in plan_archive(text.encode(), ArchiveOptions()).names if name.doubtful] == [
        "Ana Gill",
        "Luis Pas",
    ]
    run(text, choices={1: f"player-{ana.pk}", 4: "name-2"})
    assert sorted(Player.objects.values_list("name", flat=True)) == [ANA, LUIS]
    assert run(text).matches == []


def test_an_import_that_was_cut_off_is_finished_by_repeating_it():
    ana = club.player(ANA)
    text = "".join(games("ff", "Ana Gill", seed=10 * day, Date=f"2025.01.0{day}") for day in (1, 2, 3))
    run(text, seconds=0, choices={1: f"player-{ana.pk}"})
    assert Match.objects.count() == 1
    run(text)
    assert [match.winner for match in Match.objects.all()] == [ana] * 3
    assert Player.objects.count() == 2


def test_choices_hold_when_an_import_goes_on_in_a_later_request():
    text = games("f") + games("f", ANA, "Luis Pas", seed=3, Round=2)
    for _ in range(2):
        run(text, seconds=0, choices={3: "name-2"})
    assert (Match.objects.count(), Player.objects.count()) == (2, 2)


def test_the_same_turns_against_somebody_else_are_another_game_but_a_new_name_is_not():
    run(games("f"))
    run(games("f", ANA, "Eva Sol"))
    edit_player(player=Player.objects.get(name=LUIS), name="Marta Ríos", by=SYSTEM)
    run(games("f"))
    assert [str(match.second) for match in Match.objects.order_by("pk")] == ["Marta Ríos", "Eva Sol"]


def test_two_imports_of_one_plan_add_it_once():
    submission = store_archive(content=games("ff").encode(), by=SYSTEM)
    plans = [plan_archive(submission.content, ArchiveOptions()) for _ in range(2)]
    for plan in plans:
        import_matches(plan=plan, submission=submission, by=SYSTEM)
    assert (Match.objects.count(), Player.objects.count()) == (1, 2)


def test_a_match_entered_by_its_score_gets_the_records_and_is_not_counted_twice():
    ana, luis = club.player(ANA), club.player(LUIS)
    match = club.win(club.friendly(luis, ana), ana, conceded=1)
    run(games("fsf", Date=timezone.localdate(timezone=Club.current().zone)))
    assert [game.winner for game in match.games.all()] == [ana, luis, ana]
    assert Match.objects.count() == 1


def test_refusals(scorer):
    with pytest.raises(BadInput, match="No game was found"):
        store_archive(content=b"Nombre;Club\nAna;Cadiz", by=SYSTEM)
    with pytest.raises(TooLarge):
        store_archive(content=b" " * (MAX_UPLOAD_BYTES + 1), by=SYSTEM)
    with pytest.raises(NotAllowed):
        store_archive(content=games("f").encode(), by=scorer)
    assert not Submission.objects.exists()
