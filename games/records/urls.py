from django.urls import path

from games.records import views

urlpatterns = [path("matches/<int:pk>/games/<int:number>/annotate/", views.annotate_turn, name="game-annotate")]
