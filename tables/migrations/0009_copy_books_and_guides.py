"""Books that differ only in the cut card come to share one chart."""

import hashlib
import json
from typing import Any

from django.db import migrations


def copy(apps: Any, schema_editor: Any) -> None:
    calculations = apps.get_model("tables", "Calculation").objects
    for book in apps.get_model("tables", "StoredBook").objects.iterator(100):
        rules = book.rules | {"reshuffle_at": "3/4"}
        key = hashlib.sha256(json.dumps([1, rules], sort_keys=True).encode()).hexdigest()
        question = {"rules": rules, "unseen": None}
        fields = {"kind": "book", "question": question, "answer": book.record}
        calculations.get_or_create(key=f"book:{key}", defaults=fields)
    finished = apps.get_model("tables", "StoredGuide").objects.filter(record__isnull=False)
    for guide in finished.iterator(100):
        calculations.create(key=f"guide:{guide.key}", kind="guide", answer=guide.record)


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_store_match_results")]
    operations = [migrations.RunPython(copy)]
