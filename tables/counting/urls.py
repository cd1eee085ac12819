from django.urls import path

from .views import casino, ramp

urlpatterns = [
    path("train/ramp/", ramp.ramp, name="ramp"),
    path("train/casino/", casino.start, name="casino"),
    path("train/casino/<slug:code>/", casino.table, name="casino-table"),
    path("train/casino/<slug:code>/report/", casino.report, name="casino-report"),
]
