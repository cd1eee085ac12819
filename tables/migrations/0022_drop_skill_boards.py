from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0021_start_ratings_and_streaks")]

    operations = [
        migrations.DeleteModel(name="SkillStanding"),
        migrations.RemoveField(model_name="dailyattempt", name="streak"),
    ]
