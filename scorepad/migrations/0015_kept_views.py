from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scorepad", "0014_facts_of_people_and_places"),
    ]

    operations = [
        migrations.AlterField(
            model_name="origin",
            name="kind",
            field=models.CharField(
                choices=[
                    ("play", "Play"),
                    ("player", "Player"),
                    ("game", "Game"),
                    ("night", "Night"),
                    ("photo", "Photo"),
                    ("sheet", "Sheet"),
                    ("facts", "Facts"),
                    ("copy", "Copy"),
                    ("rating", "Rating"),
                    ("challenge", "Challenge"),
                    ("season", "Season"),
                    ("view", "View"),
                    ("game_facts", "Game Facts"),
                    ("player_facts", "Player Facts"),
                    ("place_facts", "Place Facts"),
                ],
                max_length=16,
            ),
        ),
    ]
