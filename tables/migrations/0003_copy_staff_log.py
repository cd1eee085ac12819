"""Carry over what release 1.0 wrote in Django's own log."""

import json
from typing import Any

from django.db import migrations


def copy_log(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("tables", "Player").objects
    for entry in apps.get_model("admin", "LogEntry").objects.order_by("pk"):
        of_a_player = entry.content_type and entry.content_type.model == "player"
        apps.get_model("tables", "StaffAction").objects.create(
            by=entry.user.username,
            to=entry.object_repr,
            player=players.filter(pk=entry.object_id).first() if of_a_player else None,
            change=in_words(entry.change_message),
            made_at=entry.action_time,
        )


def in_words(message: str) -> str:
    if not message.startswith("["):
        return message or "Deleted."
    changes = (part.get("changed", {}).get("fields", []) for part in json.loads(message))
    return f"Changed {', '.join(name for names in changes for name in names) or 'nothing'}."


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_release_1_1"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(copy_log, migrations.RunPython.noop)]
