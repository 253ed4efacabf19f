"""Tournaments, entries, pairings and standings as JSON, coming and going."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from games.addresses import public_url
from games.api.match_shapes import MatchSerializer
from games.api.parsing import ClubTimeField, IdField
from games.refusals import say
from tournaments import queries
from tournaments.formats import FORMATS, OPTIONS, TIEBREAKS, Standing
from tournaments.models import Entry, Pairing, Tournament
from tournaments.services.setup import MOST_CLAIM_MINUTES, MOST_ROUNDS


def _times(meaning: str) -> serializers.ListField:
    return serializers.ListField(
        child=ClubTimeField(allow_null=True), required=False, allow_null=True, max_length=MOST_ROUNDS, help_text=meaning
    )


class TournamentSerializer(serializers.Serializer[Tournament]):
    """The options of the tournament's format stand beside its other fields."""

    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=150)
    format = serializers.ChoiceField(list(FORMATS))
    status = serializers.ChoiceField(Tournament.Status.choices, read_only=True)
    champion = serializers.IntegerField(source="champion_id", read_only=True, allow_null=True)
    url = serializers.SerializerMethodField()
    venue = serializers.CharField(max_length=150, required=False, allow_blank=True)
    description = serializers.CharField(max_length=4000, required=False, allow_blank=True)
    best_of = serializers.IntegerField(required=False)
    rated = serializers.BooleanField(required=False)
    variant = serializers.CharField(max_length=40, required=False, allow_null=True)
    seeding = serializers.ChoiceField(Tournament.Seeding.choices, required=False)
    tiebreaks = serializers.ListField(child=serializers.ChoiceField(list(TIEBREAKS)), required=False)
    starts_at = ClubTimeField(required=False, allow_null=True)
    round_times = _times("No round opens before its time. Rounds count through the whole event.")
    round_deadlines = _times("A match with no result by then is flagged for the organiser.")
    check_in = serializers.BooleanField(required=False)
    open_entry = serializers.BooleanField(required=False)
    review_pairings = serializers.BooleanField(required=False)
    claim_minutes = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=MOST_CLAIM_MINUTES)

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, option in OPTIONS.items():
            kind = serializers.BooleanField if option.kind is bool else serializers.IntegerField
            fields[name] = kind(source=f"options.{name}", required=False, allow_null=True, help_text=str(option.help))
        return fields

    def validate_round_times(self, times: list[datetime | None] | None) -> list[datetime | None]:
        return times or []

    validate_round_deadlines = validate_round_times

    def get_url(self, tournament: Tournament) -> str:
        return public_url(self.context["request"], tournament.get_absolute_url())

    def to_representation(self, tournament: Tournament) -> dict[str, Any]:
        shown = {name: value for name, value in super().to_representation(tournament).items() if name not in OPTIONS}
        times, deadlines = queries.round_times(tournament.rounds.all())
        return {
            **shown,
            **{each.name: tournament.options.get(each.name, each.default) for each in tournament.rules.options},
            "round_times": _written(times),
            "round_deadlines": _written(deadlines),
        }


def _written(times: list[datetime | None]) -> list[str | None]:
    return [ClubTimeField().to_representation(time) if time else None for time in times]


class TournamentDetailSerializer(TournamentSerializer):
    waiting = serializers.SerializerMethodField(help_text="Why it could not start now.")

    def get_waiting(self, tournament: Tournament) -> list[str]:
        return queries.why_waiting(tournament)


class TournamentChangeSerializer(TournamentSerializer):
    status = serializers.ChoiceField(
        Tournament.Status.choices, required=False, help_text="`cancelled` cancels it; any other is ignored."
    )


class EntrySerializer(serializers.Serializer[Entry]):
    id = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    seed = serializers.SerializerMethodField(help_text="The given seed; once the draw is made, the drawn one.")
    checked_in = serializers.BooleanField()
    withdrawn = serializers.BooleanField()

    def get_seed(self, entry: Entry) -> int | None:
        return entry.drawn_seed if entry.tournament.started_at else entry.seed


class NewEntrySerializer(serializers.Serializer[Any]):
    player = IdField()
    seed = serializers.IntegerField(required=False, allow_null=True)


class PairingSerializer(serializers.Serializer[Pairing]):
    id = serializers.IntegerField()
    stage = serializers.CharField()
    round = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    players = serializers.SerializerMethodField()
    bye = serializers.BooleanField()
    draft = serializers.BooleanField(help_text="Only organisers see drafts.")
    match = MatchSerializer(allow_null=True)

    def get_players(self, pairing: Pairing) -> list[int | None]:
        return [pairing.first_id, pairing.second_id]


class StandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField()
    player = serializers.IntegerField()
    points = serializers.FloatField()
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    why = serializers.SerializerMethodField()

    def get_why(self, standing: Standing) -> str:
        return say(standing.why)


class MergeSerializer(serializers.Serializer[Any]):
    into = IdField()
