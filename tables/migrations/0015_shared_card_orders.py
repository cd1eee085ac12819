import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_copy_books_and_guides"),
    ]

    operations = [
        migrations.CreateModel(
            name="CardOrder",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="Hash of the cards.",
                        max_length=24,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("cards", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="matchseed",
            name="cards_gone",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of that order, by then."),
        ),
        migrations.AddField(
            model_name="matchseed",
            name="order",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seeds",
                to="tables.cardorder",
            ),
        ),
        migrations.AddField(
            model_name="shoe",
            name="shared_order",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="shoes",
                to="tables.cardorder",
            ),
        ),
        migrations.AddIndex(
            model_name="shoe",
            index=models.Index(
                condition=models.Q(("shared_order", None), _negated=True),
                fields=["shared_order"],
                name="shoes_by_order",
            ),
        ),
    ]
