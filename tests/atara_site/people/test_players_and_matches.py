from django.contrib.admin.models import LogEntry
from django.urls import reverse

from games.base.actors import SYSTEM
from games.matches.services.results import report_result
from games.models import AccessKey, Match, Player
from games.records.services.storing import add_games
from games.score import Score
from tests import club

AUTOCOMPLETE = {"app_label": "games", "model_name": "match", "field_name": "first"}


def rows(client, model, **query):
    return list(client.get(reverse(f"admin:games_{model}_changelist"), query).context["cl"].result_list)


def test_the_roster_is_in_spanish_order_and_searched_without_accents(organiser_client):
    for name in ("Zoe", "Ñúñez", "ana", "Nuria", "Álvaro"):
        club.player(name, alias="Rook" if name == "Ñúñez" else "")

    assert [each.name for each in rows(organiser_client, "player")] == ["Álvaro", "ana", "Nuria", "Ñúñez", "Zoe"]
    assert [each.name for each in rows(organiser_client, "player", q="NUNEZ")] == ["Ñúñez"]
    found = organiser_client.get(reverse("admin:autocomplete"), {**AUTOCOMPLETE, "term": "nunez"}).json()
    assert [each["text"] for each in found["results"]] == ["Ñúñez (Rook)"]


def test_a_namesake_is_added_with_a_warning(organiser_client):
    add = reverse("admin:games_player_add")

    first = organiser_client.post(add, {"name": "José <b>Pérez"}, follow=True)
    second = organiser_client.post(add, {"name": "jose <b>perez"}, follow=True)

    assert "already on the roster" not in first.text
    assert "José &lt;b&gt;Pérez is already on the roster" in second.text
    assert Player.objects.count() == 2


def test_an_edit_reaches_the_search_and_only_our_own_history(organiser_client):
    player = club.player("Inigo")

    organiser_client.post(reverse("admin:games_player_change", args=[player.pk]), {"name": "Íñigo Ruiz"})

    assert rows(organiser_client, "player", q="ruiz") == [player]
    latest = rows(organiser_client, "historyline", topic=f"player:{player.pk}")[0]
    assert (latest.text, latest.author) == ("Changed the details of Íñigo Ruiz.", "organiser")
    assert not LogEntry.objects.exists()


def test_an_old_link_to_a_merged_or_erased_player_leads_somewhere(organiser_client):
    kept, merged, erased = club.players(3)
    Player.objects.filter(pk=merged.pk).update(merged_into=kept)
    Player.objects.filter(pk=erased.pk).update(erased=True)

    def page(player):
        return organiser_client.get(reverse("admin:games_player_change", args=[player.pk]), follow=True)

    assert page(merged).context["player"] == kept
    assert "no longer on the roster" in page(erased).text


def test_a_link_is_revoked(organiser_client):
    player = club.player("Ana")
    club.token_for(club.as_player(player))

    revoke = reverse("admin:games_player_revoke_link", args=[player.pk])

    assert revoke in organiser_client.get(reverse("admin:games_player_change", args=[player.pk])).text
    assert revoke not in organiser_client.post(revoke, follow=True).text
    assert not AccessKey.objects.exists()


def test_a_friendly_is_added_and_called_off(organiser_client):
    ana, luis = club.players(2)
    add = reverse("admin:games_match_add")

    assert "two different players" in organiser_client.post(add, {"first": ana.pk, "second": ana.pk, "best_of": 3}).text
    page = organiser_client.post(add, {"first": ana.pk, "second": luis.pk, "best_of": 5}, follow=True)
    match = Match.objects.get(first=ana, second=luis, best_of=5, rated=False)
    assert reverse("desk-result", args=[match.pk]) in page.text
    organiser_client.post(reverse("admin:games_match_call_off", args=[match.pk]))
    assert Match.objects.get().status == "void"


def test_a_tournaments_match_is_not_called_off(organiser_client):
    [match] = club.open_matches(club.tournament(2))

    assert "Enter a forfeit" in organiser_client.post(reverse("admin:games_match_call_off", args=[match.pk])).text
    assert Match.objects.get().status == "ready"


def test_a_match_shows_who_said_what(organiser_client, scorer):
    match = club.friendly(*club.players(2))
    report_result(match=match, score=Score((1, 2)), by=club.as_player(match.second))
    club.win(match, by=scorer)

    page = organiser_client.get(reverse("admin:games_match_change", args=[match.pk])).text

    assert "scorer ·" in page
    assert '<span class="score">1–2</span>' in page


def test_a_submitted_text_downloads_byte_for_byte(organiser_client):
    match, other = (club.friendly(*club.players(2)) for _ in range(2))
    sent = club.record(Site="Cádiz").replace("\n", "\r\n").encode("cp1252")
    add_games(match=match, content=sent, by=SYSTEM)
    text = match.games.get().submission_id

    download = organiser_client.get(reverse("admin:games_match_text", args=[match.pk, text]))

    assert download.content == sent
    assert download["Content-Disposition"].startswith("attachment")
    assert organiser_client.get(reverse("admin:games_match_text", args=[other.pk, text])).status_code == 404


def test_matches_are_found_by_both_names_by_event_and_by_status(organiser_client, scorer_client):
    ana, luis, zoe = (club.player(name) for name in ("Ana", "Luís", "Zoe"))
    played, waiting = club.win(club.friendly(ana, luis)), club.friendly(zoe, ana)
    event = club.tournament([luis, zoe])
    [final] = club.open_matches(event)

    assert rows(organiser_client, "match", q="luis ana") == [played]
    assert rows(organiser_client, "match", tournament=event.pk) == [final]
    assert rows(organiser_client, "match", tournament="friendly", status="ready") == [waiting]
    assert rows(scorer_client, "match") == [final, waiting]
    assert {line.topic for line in rows(organiser_client, "historyline", topic=event.topic)} == {event.topic}
