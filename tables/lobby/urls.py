from django.urls import path
from django.views.generic import TemplateView

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("sit/", views.sit, name="sit"),
    path(
        "how-to-play/",
        TemplateView.as_view(template_name="lobby/how_to_play.html"),
        name="how-to-play",
    ),
]
