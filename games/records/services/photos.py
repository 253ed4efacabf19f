"""Photographs of a match's scoresheets. They show real names, so only staff and the two players may see them."""

import hashlib
from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.base.actors import Actor
from games.base.refusals import NotAllowed, WrongState
from games.club.services.history import audit
from games.matches.services.hosts import lock_match
from games.models import Match, Photo
from games.records.pictures import read_picture
from games.sentence import Sentence

MAX_PHOTOS = 20


def photos_of(match: Match, by: Actor) -> QuerySet[Photo]:
    require_party(match, by)
    return match.photos.defer("jpeg")


def add_photo(*, match: Match, file: IO[bytes], by: Actor) -> tuple[Photo, bool]:
    """Says too whether it is new: the same picture again adds nothing."""
    require_party(match, by)
    picture = read_picture(file)
    digest = hashlib.sha256(picture.jpeg).hexdigest()
    with transaction.atomic():
        match, host = lock_match(match, by)
        if same := match.photos.defer("jpeg").filter(digest=digest).first():
            return same, False
        if match.photos.count() >= MAX_PHOTOS:
            message = _("A match may have up to %(most)s photographs. Remove one first.") % {"most": MAX_PHOTOS}
            raise WrongState("too-many-photos", message, field="file")
        photo = match.photos.create(digest=digest, **picture._asdict(), **by.authorship)
        sentence = Sentence(
            "Photographed a scoresheet of %(first)s – %(second)s.", first=match.first, second=match.second
        )
        audit(by, sentence, topic=host.topic, match=match)
    return photo, True


def may_remove(photo: Photo, by: Actor) -> bool:
    """A player cannot take away a rival's evidence."""
    return by.is_staff or (photo.by_player_id is not None and by.is_one_of(photo.by_player_id))


@transaction.atomic
def remove_photo(*, photo: Photo, by: Actor) -> None:
    if not may_remove(photo, by):
        raise NotAllowed("forbidden", _("Only whoever took a photograph, a scorer or an organiser can remove it."))
    match = photo.match
    if match.photos.filter(pk=photo.pk).delete()[0]:
        sentence = Sentence("Removed a photograph of %(first)s – %(second)s.", first=match.first, second=match.second)
        audit(by, sentence, match=match)


def require_party(match: Match, by: Actor) -> None:
    if not (by.is_staff or by.is_one_of(*match.player_ids)):
        raise NotAllowed("forbidden", _("A match's photographs are for its two players, scorers and organisers."))
