"""For the admin's front page, whose view is Django's."""

from django import template
from django.db.models import QuerySet

from tables.models import StaffAction

register = template.Library()


@register.simple_tag
def latest_staff_actions(most: int) -> QuerySet[StaffAction]:
    return StaffAction.objects.order_by("-pk")[:most]
