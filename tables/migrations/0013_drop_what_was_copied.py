from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_fill_skeletons"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="livetable",
            name="barred",
        ),
        migrations.RemoveField(
            model_name="match",
            name="book_net",
        ),
        migrations.DeleteModel(
            name="SkillStanding",
        ),
        migrations.RemoveField(
            model_name="dailyattempt",
            name="streak",
        ),
        migrations.DeleteModel(
            name="StoredGuide",
        ),
        migrations.RemoveField(
            model_name="storedbook",
            name="record",
        ),
    ]
