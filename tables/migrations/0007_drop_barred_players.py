from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_copy_barred_players"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="livetable",
            name="barred",
        ),
    ]
