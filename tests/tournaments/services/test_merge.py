from datetime import UTC, datetime

import pytest
from django.apps import apps

from games.actors import SYSTEM
from games.models import HistoryLine, Player, PlayerRating
from games.queries import find_player, hidden_names
from games.refusals import BadInput, NotAllowed, WrongState
from games.services.access import find_key, issue_link
from games.services.records import add_games
from tests import club
from tournaments.queries import standings
from tournaments.services.merge import merge_players

pytestmark = pytest.mark.django_db


def merge(player, into):
    return merge_players(player=player, into=into, by=SYSTEM)


def test_a_request_that_read_a_player_before_the_merge_cannot_use_them():
    duplicate, kept, rival = club.players(3)
    merge(Player.objects.get(pk=duplicate.pk), kept)
    with pytest.raises(BadInput, match="no longer on the roster"):
        club.friendly(duplicate, rival)
    with pytest.raises(BadInput, match="no longer on the roster"):
        club.tournament([duplicate, rival])


def test_ratings_become_those_of_one_player_who_played_it_all():
    duplicate, kept, rival, twin, twins_rival = club.players(5)
    for day, who in enumerate((duplicate, kept, duplicate), 1):
        for pair in ((who, rival), (twin, twins_rival)):
            club.win(club.friendly(*pair, played_at=datetime(2025, 1, day, tzinfo=UTC)), conceded=day % 2)
    club.work()
    merge(duplicate, kept)
    club.work()
    ratings = {row.player: (row.rating, row.matches) for row in PlayerRating.objects.all()}
    assert duplicate not in ratings
    assert (ratings[kept], ratings[rival]) == (ratings[twin], ratings[twins_rival])


def test_no_row_points_at_the_duplicate_and_its_events_carry_on():
    duplicate, kept, *others = club.players(7)
    cup = club.play_through(club.tournament([duplicate, *others]))
    swiss = club.tournament([duplicate, *others], "swiss", options={"rounds": 5})
    first = club.open_matches(swiss)[0]
    add_games(match=first, content=club.record(), by=club.as_player(duplicate))
    club.win(first, by=club.as_player(duplicate))
    secret = issue_link(player=duplicate, by=SYSTEM)
    merge(duplicate, kept)

    for model in apps.get_models():
        for field in model._meta.fields:
            if field.related_model is Player:
                assert not model.objects.filter(**{field.name: duplicate}).exists(), field
    cup.refresh_from_db()
    swiss.refresh_from_db()
    assert cup.champion == kept == find_player(duplicate.pk) == find_key(secret).player
    assert kept.pk in {player for pairs in swiss.plan for pair in pairs for player in pair}
    played = {row.player: row.wins + row.losses for row in standings(club.play_through(swiss))}
    assert played == {player.pk: 5 for player in (kept, *others)}


def test_repeating_a_merge_changes_nothing_even_after_another():
    first, second, third = club.players(3)
    merge(first, second)
    merge(second, third)
    lines = HistoryLine.objects.count()
    assert merge(first, second) == merge(first, third) == merge(second, third) == third
    assert HistoryLine.objects.count() == lines


@pytest.mark.parametrize("aliases", [("Lince", ""), ("", "Lince"), ("Lobo", "Lince")])
def test_an_alias_is_never_lost(aliases):
    duplicate, kept = club.player("Anita Gil", alias=aliases[0]), club.player("Ana Gil", alias=aliases[1])
    assert merge(duplicate, kept).public_name == "Lince"
    assert sorted(hidden_names()) == ["Ana Gil", "Anita Gil"]
    assert not Player.objects.search("gil")


def test_refusals(scorer):
    ana, luis, eva, noa = club.players(4)
    club.friendly(ana, luis)
    club.tournament([ana, eva], started=False)
    merge(noa, luis)
    for pair, cause in (((luis, ana), "paired"), ((ana, eva), "both entered in Open"), ((noa, eva), "no longer")):
        with pytest.raises(WrongState, match=cause) as refusal:
            merge(*pair)
        assert refusal.value.code == "cannot-merge"
    with pytest.raises(BadInput):
        merge(ana, ana)
    with pytest.raises(NotAllowed):
        merge_players(player=luis, into=eva, by=scorer)
