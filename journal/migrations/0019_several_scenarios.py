from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0018_online_sites")]

    operations = [
        migrations.AlterField(
            model_name="play",
            name="scenario",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=models.RESTRICT,
                related_name="+",
                to="journal.scenario",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="scenarios",
            field=models.ManyToManyField(blank=True, related_name="plays", to="journal.scenario"),
        ),
        migrations.AddField(
            model_name="play",
            name="cleared_facts",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
    ]
