from django.urls import path

from . import views
from .kinds import KINDS

urlpatterns = [
    path("train/", views.train, name="train"),
    *(path(f"train/{kind}/", views.ask, {"kind": kind}, name=f"drill-{kind}") for kind in KINDS),
    *(
        path(f"train/{kind}/answer/", views.answer, {"kind": kind}, name=f"answer-{kind}")
        for kind in KINDS
    ),
    path("train/daily/<day>/", views.daily_result, name="daily-result"),
]
