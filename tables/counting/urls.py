from django.urls import path

from tables.play.views import table

from . import views
from .table import CasinoTable

urlpatterns = [
    path("train/casino/", views.start, name="casino"),
    path("train/casino/ramp/", views.offered_ramp, name="casino-ramp"),
    path("train/casino/<slug:code>/", table, {"kind": CasinoTable}, name="casino-table"),
    path("train/casino/<slug:code>/report/", views.report, name="casino-report"),
]
