import django.db.models.deletion
from django.db import migrations, models

import journal.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0013_tags"),
    ]

    operations = [
        migrations.AddField(
            model_name="link",
            name="shows_notes",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="link",
            name="shows_photos",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="link",
            name="kind",
            field=models.CharField(
                choices=[
                    ("setup", "Setup"),
                    ("signin", "Signin"),
                    ("invite", "Invite"),
                    ("guest", "Guest"),
                    ("recap", "Recap"),
                    ("plan", "Plan"),
                    ("view", "View"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="KeptView",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(
                        default=journal.models.fields.new_uid,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, editable=False, null=True)),
                ("name", models.CharField(max_length=200)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="journal.group",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="link",
            name="view",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="journal.keptview",
            ),
        ),
        migrations.CreateModel(
            name="StoredCondition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=32)),
                ("text", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.campaign",
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="journal.challenge",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.game",
                    ),
                ),
                (
                    "other_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions_as_other",
                        to="journal.player",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.place",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.player",
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.role",
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="conditions",
                        to="journal.scenario",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="journal.season",
                    ),
                ),
                (
                    "view",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="journal.keptview",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                models.Q(("view", None), _negated=True),
                                ("challenge", None),
                                ("season", None),
                            ),
                            models.Q(
                                models.Q(("challenge", None), _negated=True),
                                ("season", None),
                                ("view", None),
                            ),
                            models.Q(
                                models.Q(("season", None), _negated=True),
                                ("challenge", None),
                                ("view", None),
                            ),
                            _connector="OR",
                        ),
                        name="condition_has_one_owner",
                    )
                ],
            },
        ),
    ]
