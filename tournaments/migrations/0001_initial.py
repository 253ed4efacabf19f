import django.db.models.deletion
import django.utils.timezone
import tournaments.models.tournaments
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                ("venue", models.CharField(blank=True, max_length=150, verbose_name="venue")),
                ("description", models.TextField(blank=True, max_length=4000, verbose_name="description")),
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
                ("tiebreaks", models.JSONField(blank=True, default=list, verbose_name="tiebreaks")),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        default=3, help_text="Games in a match: an odd number.", verbose_name="best of"
                    ),
                ),
                ("rated", models.BooleanField(default=True, verbose_name="rated")),
                ("variant", models.CharField(max_length=40, verbose_name="board")),
                (
                    "seeding",
                    models.CharField(
                        choices=[("rating", "By rating"), ("lot", "By lot")],
                        default="rating",
                        help_text="Seeds that you give come first; this orders everybody else.",
                        max_length=10,
                        verbose_name="seeding",
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="It starts by itself then. Empty: you start it.",
                        null=True,
                        verbose_name="starts at",
                    ),
                ),
                (
                    "check_in",
                    models.BooleanField(
                        default=False,
                        help_text="Whoever has not checked in is left out of the draw.",
                        verbose_name="check-in",
                    ),
                ),
                (
                    "open_entry",
                    models.BooleanField(
                        default=True,
                        help_text="Players with a sign-in link may enter themselves.",
                        verbose_name="open entry",
                    ),
                ),
                (
                    "review_pairings",
                    models.BooleanField(
                        default=False,
                        help_text="Each Swiss round is a draft until you publish it.",
                        verbose_name="review pairings",
                    ),
                ),
                (
                    "claim_minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="After this long, a result that the rival has not answered becomes official. Empty: never.",
                        null=True,
                        verbose_name="minutes to answer a reported result",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registration", "Taking entries"),
                            ("running", "In play"),
                            ("finished", "Ended"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="registration",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("rounds_published", models.PositiveSmallIntegerField(default=0)),
                (
                    "taken_back",
                    models.BooleanField(default=False, help_text="The next Swiss round waits for the organiser."),
                ),
                (
                    "plan",
                    models.JSONField(blank=True, help_text="A way to pair the remaining Swiss rounds.", null=True),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, db_index=True, help_text="When a worker is next needed.", null=True
                    ),
                ),
                ("failure", models.TextField(blank=True, help_text="Why the worker's last attempt failed.")),
                ("failures", models.PositiveIntegerField(default=0)),
                (
                    "champion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="titles",
                        to="games.player",
                        verbose_name="champion",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(verbose_name="round")),
                ("opens_at", models.DateTimeField(blank=True, null=True, verbose_name="opens at")),
                ("deadline", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tournaments.tournament"
                    ),
                ),
            ],
            options={
                "verbose_name": "round time",
                "verbose_name_plural": "round times",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.CharField(max_length=20)),
                ("round", models.PositiveSmallIntegerField()),
                ("index", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField(null=True)),
                (
                    "label",
                    models.JSONField(
                        help_text="The round's name as a sentence, so that lists need not resolve the event."
                    ),
                ),
                ("event_round", models.PositiveSmallIntegerField()),
                ("bye", models.BooleanField(default=False)),
                ("draft", models.BooleanField(default=False)),
                ("notes", models.JSONField(default=list)),
                (
                    "first",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="pairing", to="games.match"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["event_round", "stage", "index"],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                ("stage", models.CharField(max_length=20)),
                ("round", models.PositiveSmallIntegerField()),
                ("index", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField(null=True)),
                (
                    "label",
                    models.JSONField(
                        help_text="The round's name as a sentence, so that lists need not resolve the event."
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fixture",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="fixtures",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="seed")),
                (
                    "drawn_seed",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Null for anyone not in the draw.", null=True
                    ),
                ),
                ("checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                ("withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                ("withdrawn_early", models.BooleanField(default=False, help_text="Withdrew before the groups ended.")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="tournaments.tournament"
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="KeepApart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entry"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second"), name="kept_apart_once"),
                    models.CheckConstraint(
                        condition=models.Q(("first__lt", models.F("second"))), name="kept_apart_in_order"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundOff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveSmallIntegerField(verbose_name="round")),
                ("half_point", models.BooleanField(default=False, verbose_name="half a point")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds_off", to="tournaments.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
                "constraints": [models.UniqueConstraint(fields=("entry", "round"), name="one_round_off")],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "finished_at"], name="tournaments_in_order"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("champion", None), ("status", "finished"), _connector="OR"),
                name="champion_once_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "stage", "round", "index"), name="one_pairing_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("match", None),
                    models.Q(("draft", False), ("first__isnull", False), ("second__isnull", False)),
                    _connector="OR",
                ),
                name="match_needs_two_published",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="entered_once"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("tournament", "drawn_seed"), name="one_player_a_seed"),
        ),
    ]
