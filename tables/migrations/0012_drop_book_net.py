from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_store_match_results"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="match",
            name="book_net",
        ),
    ]
