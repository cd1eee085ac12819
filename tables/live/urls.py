from django.urls import path

from tables.play.views import table

from . import views
from .table import LiveTableKind

urlpatterns = [
    path("live/", views.tables, name="live"),
    path("live/new/", views.new, name="live-new"),
    path("live/find/", views.find, name="live-find"),
    path("live/<slug:code>/", table, {"kind": LiveTableKind}, name="live-table"),
    path("live/<slug:code>/sit/", views.sit, name="live-sit"),
]
