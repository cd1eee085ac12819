from django.urls import path

from . import views

urlpatterns = [
    path("strategy/", views.strategy, name="strategy"),
    path("odds/", views.odds, name="odds"),
    path("strategy/work-out/", views.work_out, name="work-out"),
]
