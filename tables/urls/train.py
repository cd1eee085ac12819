from django.urls import path
from django.views.generic import TemplateView

_soon = TemplateView.as_view(template_name="404.html")

urlpatterns = [
    path("train/", _soon, name="train"),
    path("train/mistakes/", _soon, name="drill-mistakes"),
    path("train/strategy/", _soon, name="drill-strategy"),
]
