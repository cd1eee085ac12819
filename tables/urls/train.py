from django.urls import path

from tables.models import Drill
from tables.views import drills

urlpatterns = [
    path("train/", drills.train, name="train"),
    path("train/mistakes/", drills.mistakes, name="drill-mistakes"),
    path("train/strategy/", drills.strategy, name="drill-strategy"),
    path("train/counting/", drills.counting, name="drill-counting"),
    path("train/daily/", drills.daily, name="drill-daily"),
    *(
        path(f"train/{kind}/answer/", drills.answer, {"kind": kind}, name=f"answer-{kind}")
        for kind in Drill.Kind
    ),
    path("train/daily/<day>/", drills.daily_result, name="daily-result"),
]
