from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("<int:pk>/", RedirectView.as_view(pattern_name="tournament"), name="desk"),
    path("matches/<int:pk>/", RedirectView.as_view(pattern_name="match"), name="desk-result"),
]
