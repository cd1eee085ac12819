from django.urls import path

from .views import charts, hands, working

urlpatterns = [
    path("strategy/", charts.strategy, name="strategy"),
    path("odds/", hands.odds, name="odds"),
    path("strategy/work-out/", working.work_out, name="work-out"),
    path("strategy/progress/", working.progress, name="progress"),
]
