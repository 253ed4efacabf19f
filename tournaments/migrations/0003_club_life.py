import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_club_life'),
        ('tournaments', '0002_phases'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='when')),
                ('state', models.CharField(choices=[('uploaded', 'Not confirmed'), ('running', 'Under way'), ('done', 'Done'), ('failed', 'Stopped by an error'), ('undone', 'Undone')], db_index=True, default='uploaded', max_length=10)),
                ('choices', models.JSONField(default=dict, help_text='What the organiser said in the preview.')),
                ('added', models.JSONField(default=dict, help_text='Ids by kind, of all but its matches.')),
                ('steps', models.PositiveIntegerField(default=0, help_text='A worker that finds another number plans afresh.')),
                ('done', models.PositiveIntegerField(default=0)),
                ('total', models.PositiveIntegerField(default=0)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('archive', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.submission')),
                ('by_player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.player')),
                ('by_user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='entry',
            name='here_since',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='placed_at',
            field=models.DateTimeField(blank=True, help_text='When it last got a place.', null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='rating',
            field=models.FloatField(blank=True, help_text='At the draw, or on joining late.', null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='waiting_since',
            field=models.DateTimeField(blank=True, help_text='While it is on the waiting list.', null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='wants',
            field=models.ForeignKey(blank=True, help_text='Whom they have asked to play next.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry'),
        ),
        migrations.AddField(
            model_name='fixture',
            name='agreed_for',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='arrangements',
            field=models.PositiveSmallIntegerField(default=0, help_text='How often a day was agreed, for calendars.'),
        ),
        migrations.AddField(
            model_name='fixture',
            name='extended_to',
            field=models.DateTimeField(help_text="A deadline of its own, in place of its round's.", null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='freed_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='moved_up_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='proposed_by_first',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='fixture',
            name='proposed_for',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='reminded_of',
            field=models.DateTimeField(help_text='The deadline of which its players have been told.', null=True),
        ),
        migrations.AddField(
            model_name='fixture',
            name='seated_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='phaseentry',
            name='stated',
            field=models.JSONField(help_text="Their row of an imported file's own table.", null=True),
        ),
        migrations.AddField(
            model_name='round',
            name='best_of',
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='tournament',
            name='capacity',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Later entries join a waiting list. Empty: no limit.', null=True, verbose_name='places'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='categories',
            field=models.JSONField(blank=True, default=list, verbose_name='categories'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='clock_ends_at',
            field=models.DateTimeField(blank=True, help_text='Of the round clock, while it is shown.', null=True),
        ),
        migrations.AddField(
            model_name='tournament',
            name='clock_minutes',
            field=models.PositiveSmallIntegerField(default=40, help_text='What the round clock was last set to.'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='first_table',
            field=models.PositiveSmallIntegerField(blank=True, default=1, help_text='So that two events can share a hall.', verbose_name='first table'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='last_pairing_at',
            field=models.DateTimeField(blank=True, help_text='It ends once these matches are over. Empty: you end it.', null=True, verbose_name='last pairing at'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='played_on',
            field=models.DateField(blank=True, help_text='For an event that is typed in afterwards: the day on which its matches count.', null=True, verbose_name='played on'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='prizes',
            field=models.JSONField(blank=True, default=list, verbose_name='prizes'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='public_entry',
            field=models.BooleanField(default=False, help_text='From a link or a poster. You answer each request.', verbose_name='anybody may ask to enter'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='repeated',
            field=models.BooleanField(default=False, help_text='The next occurrence has been made.'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='repeats',
            field=models.CharField(blank=True, choices=[('weekly', 'Every week')], default='', help_text='Once it has started, next week’s is made by itself. One in which nobody played is removed.', max_length=10, verbose_name='repeats'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='tables',
            field=models.PositiveSmallIntegerField(blank=True, help_text='With fewer boards than matches, the rest queue. Empty: enough.', null=True, verbose_name='boards'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='team_size',
            field=models.PositiveSmallIntegerField(blank=True, help_text='Each club or school adds up the points of its best so many. Empty: no teams.', null=True, verbose_name='players who count for a team'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='usual_time',
            field=models.TimeField(blank=True, help_text='Of a repeated start that the clocks skipped.', null=True),
        ),
        migrations.AlterField(
            model_name='pairing',
            name='event_round',
            field=models.PositiveSmallIntegerField(help_text='Counted through the whole event.'),
        ),
        migrations.CreateModel(
            name='ImportFile',
            fields=[
                ('source', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='tournaments.import')),
                ('content', models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name='import',
            name='unfinished',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.tournament'),
        ),
        migrations.CreateModel(
            name='ImportedMatch',
            fields=[
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='games.match')),
                ('digest', models.CharField(help_text='Of its line, which it knows again after any later change.', max_length=32, null=True, unique=True)),
                ('score', models.CharField(help_text='As the file had it. Empty if it had none.', max_length=20)),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.import')),
            ],
        ),
        migrations.CreateModel(
            name='Registration',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('alias', models.CharField(blank=True, help_text='Optional: shown in place of the real one.', max_length=100, verbose_name='name to show in public')),
                ('email', models.EmailField(blank=True, help_text='Optional: for the answer, and for pairings.', max_length=254, verbose_name='e-mail')),
                ('club', models.CharField(blank=True, max_length=100, verbose_name='club')),
                ('born', models.CharField(blank=True, help_text='Needed for anybody under 18, and for age prizes.', max_length=10, verbose_name='year of birth')),
                ('guardian', models.CharField(blank=True, help_text='For anybody under 18: their name and phone.', max_length=150, verbose_name='parent or guardian')),
                ('language', models.CharField(blank=True, max_length=2)),
                ('status', models.CharField(choices=[('pending', 'Waiting for an answer'), ('accepted', 'Accepted'), ('declined', 'Declined')], default='pending', max_length=10)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.player')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='registrations', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('categories', models.JSONField(blank=True, default=list, verbose_name='categories')),
                ('prizes', models.JSONField(blank=True, default=list, verbose_name='prizes')),
                ('name', models.CharField(max_length=150, verbose_name='name')),
                ('place_points', models.JSONField(blank=True, default=list, verbose_name='points by place')),
                ('attendance_points', models.FloatField(default=0, verbose_name='points for attendance')),
                ('best', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='events that count')),
                ('tournaments', models.ManyToManyField(blank=True, related_name='seasons', to='tournaments.tournament')),
            ],
            options={
                'verbose_name': 'season',
                'verbose_name_plural': 'seasons',
                'ordering': ['-id'],
            },
        ),
    ]
