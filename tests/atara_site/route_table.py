"""Every route of the site, and who may use it. Each line is tried by each kind of person."""

from typing import NamedTuple

from tests import club

# The player is `ana`, whose match and entry the lines name; the outsider is any other player.
ROLES = VISITOR, OUTSIDER, PLAYER, SCORER, ORGANISER = "visitor", "outsider", "player", "scorer", "organiser"
ANYONE = set(ROLES)
PLAYERS = {OUTSIDER, PLAYER}
STAFF = {SCORER, ORGANISER}
HER_OR_STAFF = {PLAYER, *STAFF}
HER_OR_ORGANISER = {PLAYER, ORGANISER}
ORGANISERS = {ORGANISER}


class Line(NamedTuple):
    route: str
    who: set[str]
    args: tuple = ()
    methods: str = "GET"
    body: dict | None = None


def table(things):
    return [*_public(things), *_portal(things), *_api(things), *_desk(things), *_admin(things)]


def _public(it):
    return [
        *(Line(name, ANYONE) for name in ("healthz", "home", "tournaments", "players", "rules")),
        *(Line(name, ANYONE) for name in ("ratings", "ratings-explained", "ratings-export")),
        Line("tournament", ANYONE, (it.running,)),
        Line("tournament-calendar", ANYONE, (it.coming,)),
        Line("tournament-projector", ANYONE, (it.running,)),
        Line("tournament-print", ANYONE, (it.running, "tables")),
        Line("tournament-export", ANYONE, (it.running, "standings.csv")),
        Line("match", ANYONE, (it.match,)),
        Line("game", ANYONE, (it.played, 1)),
        Line("game-download", ANYONE, (it.played, 1)),
        Line("player", ANYONE, (it.ana,)),
        Line("player-games", ANYONE, (it.ana,)),
        Line("board", ANYONE, methods="GET POST"),
        Line("board-state", ANYONE, methods="POST"),
        Line("board-picture", ANYONE),
        Line("set_language", ANYONE, methods="GET POST"),
        # The club has an organiser, so no link opens it.
        Line("setup", set(), (it.setup_secret,), "GET POST"),
    ]


def _portal(it):
    return [
        Line("sign-in", ANYONE),
        Line("sign-out", ANYONE, methods="POST"),
        Line("player-sign-in", ANYONE, (it.link_secret,), "GET POST"),
        Line("offline-worker", ANYONE),
        Line("submit", ANYONE),
        Line("me", PLAYERS),
        Line("friendly", PLAYERS, methods="GET POST"),
        Line("tournament-enter", PLAYERS, (it.coming,), "GET POST"),
        Line("match-submit", HER_OR_STAFF, (it.match,), "GET POST"),
        Line("match-report", HER_OR_STAFF, (it.match,), "GET POST"),
    ]


def _api(it):
    return [
        *(Line(f"api-{name}-list", ANYONE) for name in ("player", "rating", "match", "tournament")),
        *(Line(f"api-tournament-{name}", ANYONE, (it.running,)) for name in ("detail", "pairings", "standings")),
        Line("api-schema", ANYONE),
        Line("api-docs", ANYONE),
        Line("api-not-found", set()),
        Line("api-player-detail", ANYONE, (it.ana,)),
        Line("api-match-detail", ANYONE, (it.match,)),
        Line("api-match-results", ANYONE, (it.played,)),
        Line("api-entry-list", ANYONE, (it.running,)),
        Line("api-player-list", ORGANISERS, (), "POST", {"name": "Nuria"}),
        Line("api-player-detail", ORGANISERS, (it.ana,), "PATCH", {"alias": "A"}),
        Line("api-player-import", ORGANISERS, (), "POST"),
        Line("api-player-link", ORGANISERS, (it.ana,), "POST"),
        Line("api-player-merge", ORGANISERS, (it.spare,), "POST", {"into": it.ana}),
        Line("api-match-list", HER_OR_ORGANISER, (), "POST", {"players": [it.ana, it.spare]}),
        Line("api-match-games", HER_OR_STAFF, (it.match,), "POST", {"record": club.record()}),
        Line("api-match-results", HER_OR_STAFF, (it.match,), "POST", {"score": [2, 0]}),
        Line("api-result-undo", STAFF, (it.result,), "POST"),
        Line("api-tournament-list", ORGANISERS, (), "POST", {"name": "Cup", "format": "round-robin"}),
        Line("api-tournament-detail", ORGANISERS, (it.coming,), "PATCH", {"name": "Cup"}),
        Line("api-tournament-start", ORGANISERS, (it.coming,), "POST"),
        Line("api-tournament-cancel", ORGANISERS, (it.running,), "POST"),
        Line("api-tournament-publish", ORGANISERS, (it.running, 1), "POST"),
        Line("api-entry-list", HER_OR_ORGANISER, (it.empty,), "POST", {"player": it.ana}),
        Line("api-entry-check-in", HER_OR_STAFF, (it.coming, it.ana), "POST"),
        Line("api-entry-withdraw", ORGANISERS, (it.running, it.ana), "POST"),
        Line("api-entry-reinstate", ORGANISERS, (it.running, it.ana), "POST"),
    ]


def _desk(it):
    return [
        Line("desk", STAFF, (it.running,)),
        Line("desk-result", STAFF, (it.match,), "GET POST"),
        Line("desk-tap", STAFF, (it.match,), "POST"),
        Line("desk-check-in", STAFF, (it.coming, it.ana), "POST"),
        Line("desk-arrange", ORGANISERS, (it.coming, "start"), "POST"),
        Line("desk-enter", ORGANISERS, (it.coming,), "GET POST"),
        Line("desk-player", ORGANISERS, (it.running, it.ana)),
        Line("desk-withdrawal", ORGANISERS, (it.running, it.ana), "POST"),
        *(Line(name, ORGANISERS, (), "GET POST") for name in ("roster-import", "roster-cards", "archive-import")),
        Line("roster-merge", ORGANISERS, (it.spare,), "GET POST"),
        Line("roster-erase", ORGANISERS, (it.spare,), "GET POST"),
        Line("archive-preview", ORGANISERS, (it.archive,), "GET POST"),
        Line("backup-download", ORGANISERS),
    ]


def _admin(it):
    def organisers(model, args, methods, *pages):
        return [Line(f"admin:{model}_{page}", ORGANISERS, args, methods) for page in pages]

    search = {"app_label": "games", "model_name": "match", "field_name": "first"}
    return [
        Line("admin:login", ANYONE, methods="GET POST"),
        Line("admin:logout", ANYONE, methods="POST"),
        Line("admin:index", STAFF),
        Line("admin:password_change", STAFF, methods="GET POST"),
        Line("admin:password_change_done", STAFF),
        Line("admin:autocomplete", ORGANISERS, body=search),
        Line("admin:games_match_changelist", STAFF),
        Line("admin:games_match_change", STAFF, (it.played,)),
        *organisers("games_match", (), "GET POST", "add"),
        *organisers("games_match", (it.played,), "GET POST", "call_off"),
        *organisers("games_match", (it.played, it.submission), "GET", "text"),
        *organisers("games_player", (), "GET POST", "changelist", "add"),
        *organisers("games_player", (it.ana,), "GET POST", "change", "revoke_link"),
        *organisers("games_historyline", (), "GET", "changelist"),
        *organisers("games_club", (), "GET POST", "changelist"),
        *organisers("auth_user", (), "GET POST", "changelist", "add"),
        *organisers("auth_user", (it.helper,), "GET POST", "change", "delete", "revoke_tokens"),
        *organisers("tournaments_tournament", (), "GET POST", "changelist", "add"),
        *organisers("tournaments_tournament", (), "POST", "forecast"),
        *organisers("tournaments_tournament", (it.coming,), "GET POST", "change", "entries", "delete"),
        *organisers("tournaments_tournament", (it.coming,), "GET POST", "start", "cancel", "resume"),
    ]
