import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("host", models.CharField(default="friendly", max_length=20)),
                ("best_of", models.PositiveSmallIntegerField(default=3, verbose_name="best of")),
                ("rated", models.BooleanField(default=True, verbose_name="rated")),
                ("variant", models.CharField(max_length=40, verbose_name="board")),
                ("needs_winner", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("ready", "To be played"),
                            ("reported", "Reported"),
                            ("disputed", "Disputed"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="ready",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "records_disagree",
                    models.BooleanField(default=False, verbose_name="records disagree with the result"),
                ),
                ("played_at", models.DateTimeField(blank=True, null=True, verbose_name="played at")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "alias",
                    models.CharField(
                        blank=True,
                        help_text="If set, the only name that the public sees.",
                        max_length=100,
                        verbose_name="alias",
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=100, verbose_name="club")),
                (
                    "email",
                    models.EmailField(
                        blank=True,
                        help_text="For pairings and results. Never shown in public.",
                        max_length=254,
                        verbose_name="e-mail",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("es", "Español"), ("en", "English")],
                        help_text="For e-mail. Empty: the club's.",
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("erased", models.BooleanField(default=False, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="added"),
                ),
                ("folded", models.TextField(editable=False)),
                ("public_folded", models.TextField(editable=False)),
                ("sort_key", models.BinaryField()),
                ("public_sort_key", models.BinaryField()),
                (
                    "merged_into",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
                "ordering": ["public_sort_key", "id"],
            },
        ),
        migrations.CreateModel(
            name="RatingLock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("fingerprint", models.CharField(max_length=64)),
                ("made", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="StaleRatings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("played_at", models.DateTimeField()),
                ("match_number", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="Átara Club", max_length=100, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[("es", "Español"), ("en", "English")],
                        default="es",
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("time_zone", models.CharField(default="Europe/Madrid", max_length=64, verbose_name="time zone")),
                ("variant", models.CharField(default="4x16", max_length=40, verbose_name="board")),
                (
                    "members_only",
                    models.BooleanField(
                        default=False,
                        help_text="Only organisers, scorers and players with a sign-in link can see the site.",
                        verbose_name="members only",
                    ),
                ),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "club",
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("pairing", "Pairing"), ("claim", "Claim")], max_length=10)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
                ),
                (
                    "player",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.player"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="first",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
                verbose_name="first player",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="second",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.player",
                verbose_name="second player",
            ),
        ),
        migrations.CreateModel(
            name="HistoryLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("sentence", models.JSONField()),
                (
                    "topic",
                    models.CharField(
                        blank=True, db_index=True, help_text="Such as tournament:7 or player:12.", max_length=40
                    ),
                ),
                (
                    "by_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="history",
                        to="games.match",
                    ),
                ),
                (
                    "by_player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
            ],
            options={
                "verbose_name": "change",
                "verbose_name_plural": "history",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("first_wins", models.PositiveSmallIntegerField(null=True)),
                ("second_wins", models.PositiveSmallIntegerField(null=True)),
                ("draws", models.PositiveSmallIntegerField(default=0)),
                ("first_forfeits", models.BooleanField(default=False)),
                ("second_forfeits", models.BooleanField(default=False)),
                ("cut_short", models.BooleanField(default=False)),
                ("standing", models.BooleanField(default=True)),
                ("official_at", models.DateTimeField(null=True)),
                (
                    "by_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="claims", to="games.match"
                    ),
                ),
                (
                    "by_player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="AccessKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="access_keys",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="access_key",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.FloatField()),
                ("deviation", models.FloatField()),
                ("volatility", models.FloatField()),
                ("matches", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                ("before", models.FloatField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("first_wins", models.PositiveSmallIntegerField(null=True)),
                ("second_wins", models.PositiveSmallIntegerField(null=True)),
                ("draws", models.PositiveSmallIntegerField(default=0)),
                ("first_forfeits", models.BooleanField(default=False)),
                ("second_forfeits", models.BooleanField(default=False)),
                ("cut_short", models.BooleanField(default=False)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("entered", "Entered by the organisers"),
                            ("records", "From the game records"),
                            ("agreed", "Agreed by both players"),
                            ("unanswered", "Reported and not answered in time"),
                            ("withdrawal", "Forfeited on withdrawal"),
                            ("undo", "Undone"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "by_player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
                (
                    "by_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "follows",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.result"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="results", to="games.match"
                    ),
                ),
            ],
            options={
                "verbose_name": "result",
                "verbose_name_plural": "results",
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="result",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.result"
            ),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("content", models.BinaryField()),
                (
                    "by_player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.player"
                    ),
                ),
                (
                    "by_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(verbose_name="number")),
                ("first_is_red", models.BooleanField()),
                ("result", models.CharField(max_length=7, verbose_name="result")),
                ("termination", models.CharField(blank=True, max_length=12)),
                ("valid", models.BooleanField(verbose_name="valid")),
                ("plies", models.PositiveIntegerField()),
                ("variant", models.CharField(max_length=40, verbose_name="board")),
                (
                    "record",
                    models.TextField(
                        help_text="Canonical AGN without the players' names, which are added as it is served."
                    ),
                ),
                ("turns_digest", models.CharField(db_index=True, max_length=64)),
                ("replaced", models.BooleanField(default=False)),
                ("review", models.JSONField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.match"
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.submission"
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
                "ordering": ["match_id", "number", "id"],
            },
        ),
        migrations.CreateModel(
            name="PlayerRating",
            fields=[
                ("value", models.FloatField()),
                ("deviation", models.FloatField()),
                ("volatility", models.FloatField()),
                ("matches", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="games.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-value", "player_id"],
                "indexes": [
                    models.Index(fields=["-value", "player", "deviation", "played_at"], name="ratings_best_first")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["merged_into", "sort_key", "id"], name="players_by_name"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["merged_into", "public_sort_key", "id"], name="players_by_public_name"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("alias", ""), _negated=True), fields=["id"], name="players_with_alias"
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(condition=models.Q(("standing", True)), fields=["official_at"], name="claims_waiting"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                condition=models.Q(("standing", True)), fields=("match", "by_player"), name="one_claim_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="accesskey",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("player", None), _connector="OR"), name="key_has_one_holder"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["player", "played_at", "match"], name="changes_of_a_player"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["played_at", "match"], name="changes_in_order"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="rated_once"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("follows", None)), fields=("match",), name="one_first_result"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "played_at", "id"], name="matches_in_order"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("first", models.F("second")), _negated=True), name="two_players"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "void"),
                    models.Q(("played_at__isnull", False), ("result__isnull", False), ("status", "finished")),
                    models.Q(("result", None), ("status__in", ["ready", "reported", "disputed"])),
                    _connector="OR",
                ),
                name="finished_means_result",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("review__isnull", True)), fields=["id"], name="games_to_review"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced", False)), fields=("match", "number"), name="one_game_a_number"
            ),
        ),
    ]
