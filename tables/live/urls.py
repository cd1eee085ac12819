from django.urls import path

from .views import seats, table

urlpatterns = [
    path("live/", seats.tables, name="live"),
    path("live/new/", seats.new, name="live-new"),
    path("live/find/", seats.find, name="live-find"),
    path("live/<slug:code>/", table.table, name="live-table"),
    path("live/<slug:code>/sit/", seats.sit, name="live-sit"),
]
