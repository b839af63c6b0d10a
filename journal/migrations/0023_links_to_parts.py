import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0022_editions_and_wishes_to_buy")]

    operations = [
        migrations.AddField(
            model_name="link",
            name="place",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="journal.place",
            ),
        ),
    ]
