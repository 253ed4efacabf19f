from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.urls import reverse

from atara_site.people.services.merge import merge_players
from games.base.actors import SYSTEM
from games.base.refusals import BadInput, NotAllowed, WrongState
from games.club.services.access import find_key, issue_link
from games.models import HistoryLine, Player, PlayerRating
from games.players.queries import find_player, hidden_names
from games.records.services.storing import add_games
from tests import club
from tournaments.entries.services.arrangements import give_round_off, keep_apart
from tournaments.entries.services.entries import arrive, check_in, remove_entry
from tournaments.models import KeepApart
from tournaments.play.places import standings
from tournaments.play.services.rounds import pair_those_present
from tournaments.setup.services.lifecycle import finish, start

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
    assert kept.pk in {player for pairs in swiss.phase.plan for pair in pairs for player in pair}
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
    club.tournament([ana, eva, *club.players(2)], "swiss")
    merge(noa, luis)
    for pair, cause in (((luis, ana), "paired"), ((ana, eva), "both in the draw of Open"), ((noa, eva), "no longer")):
        with pytest.raises(WrongState, match=cause) as refusal:
            merge(*pair)
        assert refusal.value.code == "cannot-merge"
    with pytest.raises(BadInput):
        merge(ana, ana)
    with pytest.raises(NotAllowed):
        merge_players(player=luis, into=eva, by=scorer)


def drawn_without(absent, present):
    event = club.tournament([absent, *present], started=False, check_in=True)
    for entry in event.entries.exclude(player=absent):
        check_in(entry=entry, by=SYSTEM)
    start(tournament=event, by=SYSTEM)
    return event


@pytest.mark.parametrize("keeps_the_absent_one", [False, True])
def test_a_duplicate_who_never_checked_in_can_be_merged_either_way(keeps_the_absent_one):
    absent, present, rival = club.players(3)
    event = club.play_through(drawn_without(absent, [present, rival]))
    kept = merge(present, absent) if keeps_the_absent_one else merge(absent, present)
    assert set(event.entries.values_list("player", "drawn_seed")) == {(kept.pk, 1), (rival.pk, 2)}
    assert [row.player for row in standings(event)] == [kept.pk, rival.pk]
    with pytest.raises(WrongState):
        merge(kept, rival)


def test_somebody_left_out_of_the_draw_can_be_taken_out_and_nobody_else(organiser_client):
    absent, *present = club.players(3)
    event = drawn_without(absent, present)
    for player, offered in ((absent, True), (present[0], False)):
        page = organiser_client.get(reverse("desk-player", args=[event.pk, player.pk]))
        assert ("Take out of the tournament" in page.text) == offered
        organiser_client.post(reverse("desk-arrange", args=[event.pk, "remove"]), {"player": player.pk})
    assert [entry.player for entry in event.entries.all()] == present


@pytest.mark.parametrize("keeps_the_later_one", [False, True])
def test_two_entries_in_an_event_to_come_become_one_and_free_a_place(keeps_the_later_one):
    earlier, sibling, later, waiting = field = club.players(4)
    event = club.tournament(field, "swiss", started=False, capacity=3, check_in=True)
    entries = {entry.player: entry for entry in event.entries.all()}
    check_in(entry=entries[later], by=SYSTEM)
    give_round_off(entry=entries[later], number=2, half_point=True, by=SYSTEM)
    for other in (earlier, sibling):
        keep_apart(one=entries[later], other=entries[other], by=SYSTEM)

    kept = merge(earlier, later) if keeps_the_later_one else merge(later, earlier)

    assert [entry.player for entry in event.entries.with_a_place()] == [kept, sibling, waiting]
    entry = event.entries.get(player=kept)
    assert (entry.seed, entry.checked_in, list(entry.rounds_off.values_list("round", "half_point"))) == (
        1,
        True,
        [(2, True)],
    )
    assert list(KeepApart.objects.values_list("first__player", "second__player")) == [(kept.pk, sibling.pk)]


def ladder_evening(event, *present):
    for player in present:
        arrive(tournament=event, player=player, by=SYSTEM)
    pair_those_present(tournament=event, by=SYSTEM)
    for match in club.open_matches(event):
        club.win(match, present[0] if present[0] in match.players else None)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_member_who_came_back_to_a_ladder_as_a_walk_in_gets_both_evenings(is_over):
    member, rival, walk_in = club.players(3)
    event = club.tournament([rival, member], "keizer")
    ladder_evening(event, member, rival)
    ladder_evening(event, walk_in, rival)
    if is_over:
        finish(tournament=event, by=SYSTEM)

    merge(walk_in, member)

    event.refresh_from_db()
    assert [(row.player, row.points, row.wins) for row in standings(event)] == [
        (member.pk, 3 + 2 + 2, 2),
        (rival.pk, 2, 0),
    ]
    assert event.champion == (member if is_over else None)


def test_two_who_played_in_one_round_of_a_ladder_are_two_people_and_only_the_unpaired_can_be_taken_out():
    *present, absent = field = club.players(5)
    event = club.tournament(field, "keizer")
    ladder_evening(event, *present)
    with pytest.raises(WrongState, match="both in the draw"):
        merge(present[0], present[2])
    with pytest.raises(WrongState):
        remove_entry(entry=event.entries.get(player=present[0]), by=SYSTEM)
    remove_entry(entry=event.entries.get(player=absent), by=SYSTEM)
    assert {row.player for row in standings(event)} == {player.pk for player in present}
