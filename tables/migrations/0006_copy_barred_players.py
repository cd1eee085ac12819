"""Whoever was removed from a live table stays removed, until its organiser lets them back in."""

from typing import Any

from django.db import migrations


def copy_barred(apps: Any, schema_editor: Any) -> None:
    barred = apps.get_model("tables", "LiveTable").barred.through.objects
    for row in barred.select_related("player"):
        apps.get_model("tables", "LostSeat").objects.create(
            table_id=row.livetable_id,
            player_id=row.player_id,
            name="Guest" if row.player.is_guest else row.player.username,
            was_removed=True,
        )


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_release_1_2")]

    operations = [migrations.RunPython(copy_barred, migrations.RunPython.noop)]
