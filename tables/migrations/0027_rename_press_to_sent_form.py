from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0026_fill_skeletons")]

    operations = [migrations.RenameModel(old_name="Press", new_name="SentForm")]
