from django.urls import path

from tables.views import study

urlpatterns = [
    path("strategy/", study.strategy, name="strategy"),
    path("odds/", study.odds, name="odds"),
]
