from django.urls import path

from .views import ramp

urlpatterns = [
    path("train/ramp/", ramp.ramp, name="ramp"),
]
