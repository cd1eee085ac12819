from django.urls import path

from tables.models import Drill

from . import views

urlpatterns = [
    path("train/", views.train, name="train"),
    path("train/mistakes/", views.mistakes, name="drill-mistakes"),
    path("train/strategy/", views.strategy, name="drill-strategy"),
    path("train/counting/", views.counting, name="drill-counting"),
    path("train/daily/", views.daily, name="drill-daily"),
    *(
        path(f"train/{kind}/answer/", views.answer, {"kind": kind}, name=f"answer-{kind}")
        for kind in Drill.Kind
    ),
    path("train/daily/<day>/", views.daily_result, name="daily-result"),
]
