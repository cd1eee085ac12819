"""`{% load rules %}`, for pages that hold the rules form. They link picker/rules_form.css."""

from typing import Any

from django import template

from tables.engine import TABLES
from tables.picker.rules_form import RulesForm
from tables.picker.rules_layout import Pricing, groups_of, price

register = template.Library()


@register.inclusion_tag("picker/rules_form.html", takes_context=True)
def rules_form(context: template.Context, form: RulesForm) -> dict[str, Any]:
    faults = sum(map(len, form.errors.values()))
    priced = form.rules and price(context["request"], form.based_on.rules, form.rules)
    pricing = priced if isinstance(priced, Pricing) else None
    return {
        "form": form,
        "faults": faults,
        "pricing": pricing,
        "pricing_progress": None if pricing else priced,
        "tables": TABLES.values(),
        "groups": groups_of(form, pricing.costs if pricing else {}),
        "stakes": [field for field in form if field.name not in form.options],
    }
