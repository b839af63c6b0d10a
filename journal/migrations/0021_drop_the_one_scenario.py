from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("journal", "0020_split_scenarios")]

    operations = [migrations.RemoveField(model_name="play", name="scenario")]
