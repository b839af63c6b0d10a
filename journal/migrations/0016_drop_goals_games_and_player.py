"""PostgreSQL cannot alter these tables in the transaction that filled the filters."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0015_fill_goals_filters"),
    ]

    operations = [
        migrations.RemoveField(model_name="challenge", name="games"),
        migrations.RemoveField(model_name="challenge", name="player"),
        migrations.RemoveField(model_name="season", name="games"),
    ]
