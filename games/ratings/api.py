from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.viewsets import GenericViewSet

from games.models import PlayerRating


class RatingSerializer(serializers.Serializer[PlayerRating]):
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.public_name")
    rating = serializers.FloatField(source="value")
    deviation = serializers.FloatField(help_text="As it stood after the player's last match.")
    provisional = serializers.BooleanField(source="rating.provisional")
    matches = serializers.IntegerField()


class RatingViewSet(ListModelMixin, GenericViewSet[PlayerRating]):
    """Every player with a rated match, best first."""

    queryset = PlayerRating.objects.filter(player__erased=False).select_related("player")
    serializer_class = RatingSerializer
