"""Addresses that are printed on cards and shared in messages. Add to this list; never change or drop a line."""

import re
from pathlib import Path

from django.urls import resolve

STABLE = {
    "/": "home",
    "/tournaments/": "tournaments",
    "/players/": "players",
    "/ratings/": "ratings",
    "/ratings/explained/": "ratings-explained",
    "/ratings.csv": "ratings-export",
    "/games.agn": "club-games",
    "/rules/": "rules",
    "/board/": "board",
    "/tournaments/{id}/": "tournament",
    "/tournaments/{id}/projector/": "tournament-projector",
    "/tournaments/{id}/calendar.ics": "tournament-calendar",
    "/tournaments/{id}/enter/": "tournament-enter",
    "/seasons/": "seasons",
    "/seasons/{id}/": "season",
    "/seasons/{id}/projector/": "season-projector",
    "/matches/{id}/": "match",
    "/matches/{id}/report/": "match-report",
    "/matches/{id}/submit/": "match-submit",
    "/matches/{id}/games/{number}/": "game",
    "/matches/{id}/games/{number}.agn": "game-download",
    "/players/{id}/": "player",
    "/players/{id}/games.agn": "player-games",
    "/link/{secret}/": "player-sign-in",
    "/sign-in/": "sign-in",
    "/me/": "me",
    "/submit/": "submit",
    "/games/": "games",
    "/explorer/": "explorer",
    "/puzzles/": "puzzles",
    "/puzzles/{id}/": "puzzle",
    "/tournaments/{id}/ask/": "tournament-ask",
    "/embed/tournaments/{id}/bracket/": "embed-bracket",
    "/embed/tournaments/{id}/standings/": "embed-standings",
    "/embed/seasons/{id}/": "embed-season",
    "/embed/ratings/": "embed-ratings",
}


def test_each_address_leads_to_its_page():
    assert {path: resolve(path.format(id=7, number=2, secret="a" * 40)).view_name for path in STABLE} == STABLE


def test_the_manual_promises_exactly_these():
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    promise = manual.partition("## What stays stable")[2].partition("\n## ")[0]
    assert set(re.findall(r"`(/\S*)`", promise)) == set(STABLE)
