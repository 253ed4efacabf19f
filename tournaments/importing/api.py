from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.base.actors import require_organiser
from games.base.api.requests import body, caller, only_once
from games.base.clock import YEARS
from games.base.refusals import say
from games.names import tidy
from games.notation.limits import MAX_UPLOAD_BYTES
from tournaments.importing.services import jobs
from tournaments.importing.services.plans import MAX_EVENT_NAME, Choices, Plan
from tournaments.importing.services.undoing import players_kept
from tournaments.models import Import


class ResultsFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV, xlsx, TRF or AGN, of up to 10 MB.")
    preview = serializers.BooleanField(default=False)
    name = serializers.CharField(max_length=MAX_EVENT_NAME, default="", allow_blank=True)
    date = serializers.DateField(default=None, allow_null=True)
    rated = serializers.BooleanField(default=None, allow_null=True, help_text="True unless given.")

    def validate_date(self, day: Any) -> Any:
        if day and (day > timezone.localdate() or day.year not in YEARS):
            raise serializers.ValidationError(_("Choose a day from 1900 to today."))
        return day


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="Null in a preview.")
    tournaments = serializers.ListField(child=serializers.IntegerField(), help_text="Those that it made or added to.")
    matches = serializers.IntegerField()
    players_created = serializers.IntegerField()
    skipped = serializers.ListField(child=serializers.CharField(), help_text="The lines left out, and why.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="How anything doubtful was read.")


class UndoneSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    players_kept = serializers.ListField(child=serializers.IntegerField(), help_text="In use since, so not removed.")


class ImportView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ResultsFileSerializer, responses=ImportSerializer)
    def post(self, request: Request) -> Response:
        """Make past tournaments and friendlies of a file of results. What the club has already is left out."""
        require_organiser(by := caller(request))
        data = body(request, ResultsFileSerializer)
        content = data["file"].read(MAX_UPLOAD_BYTES + 1)
        choices = Choices(name=tidy(data["name"]), day=data["date"], rated=data["rated"] is not False)
        if data["preview"]:
            return Response(_answer(None, jobs.plan_file(content, choices)))
        once = partial(only_once, request, data)
        return Response(_answer(*jobs.import_now(content=content, choices=choices, by=by, once=once)))


class UndoView(APIView):
    @extend_schema(request=None, responses=UndoneSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take away what an import added. 409 names what has since been built on it."""
        require_organiser(caller(request))
        job = get_object_or_404(Import.objects.exclude(state=Import.State.UPLOADED), pk=pk)
        kept = players_kept(jobs.undo(job=job, by=caller(request)))
        return Response({"id": pk, "players_kept": [each.pk for each in kept]})


def _answer(job: Import | None, plan: Plan) -> dict[str, Any]:
    notes = list(map(say, plan.notes))
    if plan.reading and plan.reading.in_doubt:
        notes.append(_("Day and month could be either way round. They were read in the club’s usual order."))
    for name in plan.newcomers:
        if name.similar:
            values = {"name": name.text, "others": ", ".join(player.staff_name for player in name.similar)}
            notes.append(_("%(name)s is taken as somebody new, though the roster has %(others)s.") % values)
    return {
        "id": job and job.pk,
        "tournaments": job.ids("tournaments") + job.ids("extended") if job else [],
        "matches": job.matches.count() if job else len(plan.matches),
        "players_created": len(job.ids("players") if job else plan.newcomers),
        "skipped": [
            _("Line %(line)s: %(reason)s") % {"line": row.line, "reason": say(row.reason)} for row in plan.skipped
        ],
        "notes": notes,
    }
