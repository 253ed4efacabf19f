"""A tournament becomes a list of phases: one, or two for groups and a knockout.

Places are not worked out here, since that takes code which may change. A worker stores them, and until it has they are
derived as before.
"""

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import F, Max
from django.utils import timezone

import tournaments.models.tournaments

CASCADE = django.db.models.deletion.CASCADE
MOVED = ("format", "options", "tiebreaks", "rounds_published", "taken_back", "plan")


def into_phases(apps, schema_editor):
    def rows(name):
        return apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)

    for tournament in rows("Tournament").order_by("pk"):
        entries = list(rows("Entry").filter(tournament=tournament).exclude(drawn_seed=None))
        started, finished = tournament.started_at is not None, tournament.status == "finished"
        phase = rows("Phase").create(
            tournament=tournament,
            players=len(entries) if started else None,
            begun=started,
            **{name: getattr(tournament, name) for name in MOVED},
        )
        seeds = [(phase, entry, entry.drawn_seed) for entry in entries]
        for name in ("Pairing", "Fixture", "Round"):
            rows(name).filter(tournament=tournament).update(phase=phase)
        rows("RoundOff").filter(entry__tournament=tournament).update(phase=phase)
        withdrawn = rows("Entry").filter(tournament=tournament, withdrawn=True)
        withdrawn.update(withdrawn_in=1)
        first = phase
        if tournament.format == "groups-knockout":
            phase = rows("Phase").create(tournament=tournament, number=2, format="single-elimination", implied=True)
            if started:
                seeds += _split(rows, first, phase, entries)
                withdrawn.filter(withdrawn_early=False, drawn_seed__isnull=False).update(withdrawn_in=2)
        if finished:
            phase.closed = True
            phase.winner = next((entry for entry in entries if entry.player_id == tournament.champion_id), None)
            phase.save()
        for each, entry, seed in seeds:
            rows("PhaseEntry").create(phase=each, entry=entry, seed=seed)
        if first.closed:
            rows("Tournament").filter(pk=tournament.pk).update(due_at=timezone.now())
    if schema_editor.connection.vendor == "postgresql":
        # Its tables cannot be altered while checks of the rows above are still waiting for the commit.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _split(rows, groups, knockout, entries):
    """Gives the knockout its own rows, and returns its seeds if the groups are over."""
    for name in ("Pairing", "Fixture"):
        rows(name).filter(phase=groups, stage="main").update(phase=knockout)
    in_groups = rows("Pairing").filter(phase=groups)
    before = in_groups.aggregate(last=Max("event_round"))["last"]
    rows("Round").filter(phase=groups, number__gt=before).update(phase=knockout, number=F("number") - before)
    groups.closed = not in_groups.filter(bye=False, match__result=None).exists()
    groups.save()
    knockout.players = groups.options["groups"] * groups.options["qualifiers"]
    knockout.rounds_before, knockout.begun = before, groups.closed
    knockout.save()

    opening = rows("Pairing").filter(phase=knockout, round=1).order_by("index")
    lines = [player for pair in opening.values_list("first", "second") for player in pair]
    order = [1]
    while len(order) < len(lines):
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    by_player = {entry.player_id: entry for entry in entries}
    return [(knockout, by_player[player], seed) for player, seed in zip(lines, order) if player and groups.closed]


def _phase(related_name, on_delete=CASCADE, **options):
    return models.ForeignKey(on_delete=on_delete, related_name=related_name, to="tournaments.phase", **options)


def _count(**options):
    return models.PositiveSmallIntegerField(**options)


ID = dict(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
EMPTY = dict(blank=True, null=True)
IN_A_PHASE = {
    "pairing": ("pairings", CASCADE),
    "fixture": ("fixtures", django.db.models.deletion.PROTECT),
    "round": ("rounds", CASCADE),
    "roundoff": ("rounds_off", CASCADE),
}


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Phase",
            fields=[
                ("id", models.BigAutoField(**ID)),
                ("tournament", models.ForeignKey(on_delete=CASCADE, related_name="phases", to="tournaments.tournament")),
                ("number", _count(default=1)),
                (
                    "format",
                    models.CharField(
                        choices=tournaments.models.tournaments.format_choices,
                        default="single-elimination",
                        max_length=30,
                        verbose_name="format",
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "left_empty",
                    models.JSONField(blank=True, default=list, help_text="The options that were set to suit the field."),
                ),
                ("tiebreaks", models.JSONField(blank=True, default=list, verbose_name="tiebreaks")),
                ("players", _count(help_text="How many it takes, once known.", **EMPTY)),
                ("implied", models.BooleanField(default=False, help_text="The format before it brought it.")),
                ("best_of", _count(help_text="Null for the tournament's.", **EMPTY)),
                ("final_best_of", _count(help_text="For its last round.", **EMPTY)),
                ("rounds_before", _count(default=0, help_text="Of the earlier phases; set at the start.")),
                ("begun", models.BooleanField(default=False)),
                ("stopped", models.BooleanField(default=False, help_text="The organiser ended it on its standings.")),
                (
                    "closed",
                    models.BooleanField(default=False, help_text="Its places are stored, and no longer worked out."),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tournaments.entry", **EMPTY
                    ),
                ),
                ("rounds_published", _count(default=0)),
                ("taken_back", models.BooleanField(default=False, help_text="The next round waits for the organiser.")),
                ("plan", models.JSONField(help_text="A way to pair the remaining rounds.", **EMPTY)),
                ("shelved", models.JSONField(help_text="Its rounds, while an earlier phase is open again.", **EMPTY)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [models.UniqueConstraint(fields=("tournament", "number"), name="one_phase_a_number")],
            },
        ),
        migrations.CreateModel(
            name="PhaseEntry",
            fields=[
                ("id", models.BigAutoField(**ID)),
                ("phase", _phase("entries")),
                ("entry", models.ForeignKey(on_delete=CASCADE, related_name="places", to="tournaments.entry")),
                ("seed", _count()),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("line", _count(help_text="The order of the rows, through all its tables.", null=True)),
                ("rank", _count(null=True)),
                ("points", models.FloatField(default=0)),
                ("wins", _count(default=0)),
                ("draws", _count(default=0)),
                ("losses", _count(default=0)),
                ("tiebreaks", models.JSONField(default=list)),
                (
                    "terms",
                    models.JSONField(default=list, help_text="What each tiebreak adds up, with opponents by their seeds."),
                ),
                ("why", models.JSONField(null=True)),
            ],
            options={
                "ordering": ["seed"],
                "constraints": [models.UniqueConstraint(fields=("phase", "entry"), name="in_a_phase_once")],
            },
        ),
        migrations.AddField("entry", "withdrawn_in", _count(help_text="The phase then being played.", **EMPTY)),
        migrations.RemoveConstraint("pairing", "one_pairing_a_slot"),
        migrations.RemoveConstraint("round", "one_round_a_number"),
        migrations.RemoveConstraint("roundoff", "one_round_off"),
        *(migrations.AddField(model, "phase", _phase(*link, null=True)) for model, link in IN_A_PHASE.items()),
        migrations.RunPython(into_phases),
        *(migrations.AlterField(model, "phase", _phase(*link)) for model, link in IN_A_PHASE.items()),
        *(migrations.RemoveField("tournament", name) for name in MOVED),
        migrations.RemoveField("entry", "withdrawn_early"),
        migrations.RemoveField("round", "tournament"),
        migrations.AddConstraint(
            "pairing", models.UniqueConstraint(fields=("phase", "stage", "round", "index"), name="one_pairing_a_phase_slot")
        ),
        migrations.AddConstraint(
            "round", models.UniqueConstraint(fields=("phase", "number"), name="one_round_a_phase_number")
        ),
        migrations.AddConstraint(
            "roundoff", models.UniqueConstraint(fields=("phase", "entry", "round"), name="one_round_off_a_phase")
        ),
    ]
