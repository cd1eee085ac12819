from django.urls import path

from . import views
from .table import SoloTable

urlpatterns = [
    path("table/", views.table, {"kind": SoloTable}, name="table"),
]
