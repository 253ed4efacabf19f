import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_roles'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Annotation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='when')),
                ('number', models.PositiveSmallIntegerField()),
                ('ply', models.PositiveSmallIntegerField()),
                ('about', models.CharField(help_text='The position that the turn was played from, and the turn.', max_length=200)),
                ('mark', models.CharField(blank=True, max_length=2)),
                ('comment', models.TextField(blank=True)),
                ('variation', models.TextField(blank=True)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ExplorerLock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='when')),
                ('digest', models.CharField(max_length=64)),
                ('width', models.PositiveSmallIntegerField()),
                ('height', models.PositiveSmallIntegerField()),
                ('jpeg', models.BinaryField()),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Puzzle',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ply', models.PositiveSmallIntegerField()),
                ('key', models.BigIntegerField(db_index=True)),
                ('position', models.CharField(max_length=100)),
                ('wins_in', models.PositiveSmallIntegerField()),
                ('solutions', models.JSONField()),
                ('missed', models.BooleanField()),
                ('first_to_play', models.BooleanField(help_text="Whether it was the turn of the match's first player.")),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Visit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField()),
                ('ply', models.PositiveSmallIntegerField()),
                ('turn', models.CharField(max_length=7)),
                ('result', models.CharField(max_length=7)),
                ('day', models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name='VisitTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField()),
                ('turn', models.CharField(max_length=7)),
                ('result', models.CharField(max_length=7)),
                ('day', models.DateField()),
                ('games', models.PositiveIntegerField()),
            ],
            options={
                'indexes': [models.Index(fields=['key', 'day'], name='tallies_of_a_position')],
            },
        ),
        migrations.AddField(
            model_name='game',
            name='indexed',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='game',
            name='puzzles_sought',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='notice',
            name='event',
            field=models.CharField(default='', help_text='What it is about, if not a match.', max_length=150),
        ),
        migrations.AddField(
            model_name='notice',
            name='path',
            field=models.CharField(default='', help_text="That event's page.", max_length=100),
        ),
        migrations.AddField(
            model_name='player',
            name='born',
            field=models.CharField(blank=True, default='', help_text='For staff only. The year is enough for age categories: 2015, or 2015-03-14.', max_length=10, verbose_name='date of birth'),
        ),
        migrations.AddField(
            model_name='player',
            name='contact',
            field=models.CharField(blank=True, default='', help_text='Such as a phone number. Only those who have a match to arrange with you see it.', max_length=100, verbose_name='how rivals can reach you'),
        ),
        migrations.AddField(
            model_name='player',
            name='labels',
            field=models.JSONField(blank=True, default=list, help_text='For staff only. Words that a category can go by, with commas between them: women, school.', verbose_name='labels'),
        ),
        migrations.AddField(
            model_name='player',
            name='mark',
            field=models.CharField(default='', editable=False, help_text='What tells them from others of the same public name.', max_length=100),
        ),
        migrations.AddField(
            model_name='player',
            name='number',
            field=models.CharField(blank=True, default='', help_text='For staff only. Tells namesakes apart in an import.', max_length=20, verbose_name='member’s number'),
        ),
        migrations.AddField(
            model_name='player',
            name='phone',
            field=models.CharField(blank=True, default='', help_text='For staff only.', max_length=40, validators=[django.core.validators.RegexValidator('[0-9]', 'A phone number has figures in it.')], verbose_name='phone'),
        ),
        migrations.AddField(
            model_name='player',
            name='starting_rating',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Where their rating starts, in place of 1500. A change works the ratings out again.', null=True, verbose_name='starting rating'),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='band',
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='provisional',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='since',
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name='ratingchange',
            name='until',
            field=models.FloatField(default=1000000000.0),
        ),
        migrations.AlterField(
            model_name='notice',
            name='kind',
            field=models.CharField(choices=[('pairing', 'Pairing'), ('claim', 'Claim'), ('proposal', 'Proposal'), ('agreed', 'Agreed'), ('reminder', 'Reminder'), ('entered', 'Entered'), ('waiting', 'Waiting'), ('moved-up', 'Moved Up')], max_length=10),
        ),
        migrations.AlterField(
            model_name='notice',
            name='match',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.match'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('indexed', False), ('replaced', False), ('valid', True)), fields=['id'], name='games_to_index'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('indexed', True), ('replaced', True)), fields=['id'], name='games_to_unindex'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('puzzles_sought', False), ('replaced', False), ('valid', True)), fields=['id'], name='games_to_search'),
        ),
        migrations.AddIndex(
            model_name='ratingchange',
            index=models.Index(fields=['band', 'provisional', 'since', 'until'], name='changes_by_band'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(condition=models.Q(('merged_into', None), models.Q(('number', ''), _negated=True)), fields=('number',), name='one_player_a_number'),
        ),
        migrations.AddField(
            model_name='annotation',
            name='by_player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.player'),
        ),
        migrations.AddField(
            model_name='annotation',
            name='by_user',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='annotation',
            name='match',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='annotations', to='games.match'),
        ),
        migrations.AddField(
            model_name='photo',
            name='by_player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.player'),
        ),
        migrations.AddField(
            model_name='photo',
            name='by_user',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='photo',
            name='match',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='photos', to='games.match'),
        ),
        migrations.AddField(
            model_name='puzzle',
            name='game',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='puzzles', to='games.game'),
        ),
        migrations.AddField(
            model_name='visit',
            name='game',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='visits', to='games.game'),
        ),
        migrations.AddConstraint(
            model_name='puzzle',
            constraint=models.UniqueConstraint(fields=('game', 'ply'), name='one_puzzle_a_ply'),
        ),
        migrations.AddIndex(
            model_name='visit',
            index=models.Index(fields=['key', 'day', 'game'], name='visits_of_a_position'),
        ),
        migrations.AddIndex(
            model_name='visit',
            index=models.Index(fields=['game', 'key'], name='visits_of_a_game'),
        ),
    ]
