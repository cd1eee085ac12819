from django.urls import path

from . import views

urlpatterns = [path("train/ramp/", views.planner, name="ramp")]
