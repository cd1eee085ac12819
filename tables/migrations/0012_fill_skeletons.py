"""Every player keeps their name, even one that looks like another's."""

from typing import Any

from disarm import skeleton_key
from django.db import migrations


def fill_skeletons(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("tables", "Player").objects
    # A guest's name is made by the site, and nobody can choose one like it.
    for pk, name in list(players.filter(is_guest=False).values_list("pk", "username")):
        players.filter(pk=pk).update(skeleton=skeleton_key(name))


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_start_ratings_and_streaks")]

    operations = [migrations.RunPython(fill_skeletons, migrations.RunPython.noop)]
