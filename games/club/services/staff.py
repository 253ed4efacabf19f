"""The accounts of organisers and scorers. A club that has an organiser always keeps one."""

from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils.translation import gettext as _

from games.base.actors import GROUPS, ORGANISERS, Actor, Role, require_organiser, role_of
from games.base.refusals import BadInput, WrongState
from games.base.validation import check_fields
from games.club.services.history import audit
from games.models import AccessKey
from games.sentence import Sentence


def organisers() -> QuerySet[User]:
    return User.objects.filter(Q(is_superuser=True) | Q(groups__name=ORGANISERS), is_active=True)


def lock_staff() -> None:
    """One change of staff at a time, or two organisers could each remove the other."""
    Group.objects.select_for_update(no_key=True).get_or_create(name=ORGANISERS)


@transaction.atomic
def add_staff(*, username: str, password: str, role: Role, by: Actor) -> User:
    require_organiser(by)
    lock_staff()
    user = User()
    _name(user, username)
    _set_password(user, password)
    _store(user, role)
    if role == Role.ORGANISER:
        audit(by, Sentence("Added %(account)s as an organiser.", account=user.username))
    else:
        audit(by, Sentence("Added %(account)s as a scorer.", account=user.username))
    return user


@transaction.atomic
def edit_staff(*, user: User, username: str, role: Role, is_active: bool, by: Actor, password: str = "") -> User:
    """An empty password leaves it as it is."""
    require_organiser(by)
    lock_staff()
    user = User.objects.get(pk=user.pk)
    if (user.username, role_of(user), user.is_active, "") == (username, role, is_active, password):
        return user
    if role != Role.ORGANISER or not is_active:
        _require_another_organiser(user, field="role" if is_active else "is_active")
    if username != user.username:
        _name(user, username)
    if password:
        _set_password(user, password)
    user.is_active = is_active
    _store(user, role)
    audit(by, Sentence("Changed the account of %(account)s.", account=user.username))
    return user


@transaction.atomic
def remove_staff(*, user: User, by: Actor) -> None:
    require_organiser(by)
    lock_staff()
    _require_another_organiser(user)
    audit(by, Sentence("Removed the account of %(account)s.", account=user.username))
    try:
        User.objects.filter(pk=user.pk).delete()
    except ProtectedError as error:
        message = _("The history says what %(account)s did, so the account stays. Untick “May sign in” instead.")
        raise WrongState("in-history", message % {"account": user.username}) from error


@transaction.atomic
def revoke_tokens(*, user: User, by: Actor) -> None:
    require_organiser(by)
    revoked, _rows = AccessKey.objects.filter(user=user).delete()
    if revoked:
        audit(by, Sentence("Revoked the API tokens of %(account)s.", account=user.username))


def _require_another_organiser(user: User, field: str | None = None) -> None:
    if set(organisers().values_list("pk", flat=True)) == {user.pk}:
        message = _("%(account)s is the club's last organiser. Make somebody else an organiser first.")
        raise WrongState("last-organiser", message % {"account": user.username}, field=field)


def _name(user: User, username: str) -> None:
    user.username = User.normalize_username(username.strip())
    check_fields(user, "username")
    others = User.objects.exclude(pk=user.pk).values_list("username", flat=True)
    if user.username.casefold() in map(str.casefold, others):
        message = _("There is already an account called %(account)s.") % {"account": user.username}
        raise BadInput("invalid", message, field="username")


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise BadInput("invalid", " ".join(error.messages), field="password") from error
    user.set_password(password)


def _store(user: User, role: Role) -> None:
    user.is_staff = True
    user.is_superuser = user.is_superuser and role == Role.ORGANISER
    user.save()
    user.groups.set([Group.objects.get_or_create(name=GROUPS[role])[0]])
