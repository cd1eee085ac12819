from django.urls import path

from .views import arriving, table

urlpatterns = [
    path("live/", arriving.tables, name="live"),
    path("live/new/", arriving.new, name="live-new"),
    path("live/find/", arriving.find, name="live-find"),
    path("live/<slug:code>/", table.table, name="live-table"),
    path("live/<slug:code>/sit/", arriving.sit, name="live-sit"),
]
