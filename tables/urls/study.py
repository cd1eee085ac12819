from django.urls import path
from django.views.generic import TemplateView

_soon = TemplateView.as_view(template_name="404.html")

urlpatterns = [
    path("strategy/", _soon, name="strategy"),
    path("odds/", _soon, name="odds"),
]
