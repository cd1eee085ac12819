from django.urls import path

from tables.play.views import table

from .table import CasinoTable
from .views import casino, ramp

urlpatterns = [
    path("train/ramp/", ramp.ramp, name="ramp"),
    path("train/casino/", casino.start, name="casino"),
    path("train/casino/<slug:code>/", table, {"kind": CasinoTable}, name="casino-table"),
    path("train/casino/<slug:code>/report/", casino.report, name="casino-report"),
]
