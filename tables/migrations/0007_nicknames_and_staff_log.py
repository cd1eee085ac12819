"""Give each guest the nickname that they last used, and take names off the log's matches."""

import re
import unicodedata
from typing import Any

from django.db import migrations


def copy_nicknames(apps: Any, schema_editor: Any) -> None:
    nicknames: dict[int, str] = {}
    for model in ("Entry", "LiveSeat"):
        rows = apps.get_model("tables", model).objects.filter(player__is_guest=True)
        nicknames |= dict(rows.order_by("pk").values_list("player", "name"))
    for pk, name in nicknames.items():
        folded = unicodedata.normalize("NFKC", re.sub("[\u200c\u200d]", "", name)).casefold()
        guest = apps.get_model("tables", "Player").objects.filter(pk=pk)
        guest.update(nickname=name, folded_nickname=folded)


def unname_matches(apps: Any, schema_editor: Any) -> None:
    for action in apps.get_model("tables", "StaffAction").objects.filter(change="Match removed."):
        action.to = re.sub(r"^(Rematch: )?.+’s (match|challenge)$", r"\1A \2", action.to)
        action.save(update_fields=["to"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_copy_barred_players")]

    operations = [
        migrations.RunPython(copy_nicknames, migrations.RunPython.noop),
        migrations.RunPython(unname_matches, migrations.RunPython.noop),
    ]
