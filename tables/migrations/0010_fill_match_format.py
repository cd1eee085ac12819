"""Every match so far dealt any hands."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "Session").objects.filter(kind="match").update(match_format="any")


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_copy_books_and_guides")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
