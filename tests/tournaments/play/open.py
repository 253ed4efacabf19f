"""A one-day open, run through the API: by default a Swiss of single games, then a top 4."""

from tests import club

TOP_FOUR = {"format": "single-elimination", "players": 4, "best_of": 3, "third_place": True}


class Open:
    def __init__(self, api, field=8, start=True, **settings):
        settings = {"name": "Open", "format": "swiss", "rounds": 3, "best_of": 1, "then": [TOP_FOUR], **settings}
        self.api, self.pk = api, api.post("tournaments/", settings)["id"]
        self.path = f"tournaments/{self.pk}/"
        self.players = [player.pk for player in club.players(field)]
        for seed, player in enumerate(self.players, start=1):
            api.post(f"{self.path}entries/", {"player": player, "seed": seed})
        if start:
            self.do("start")

    def do(self, action, body=None, status=200):
        answer = self.api.post(f"{self.path}{action}/", body, status=status)
        club.work()
        return answer

    def get(self):
        return self.api.get(self.path)

    def patch(self, status=200, **body):
        answer = self.api.patch(self.path, body, status=status)
        club.work()
        return answer

    def pairings(self, phase):
        return [row for row in self.api.list(f"{self.path}pairings/") if row["phase"] == phase]

    def order(self, query=""):
        return [row["player"] for row in self.api.list(f"{self.path}standings/{query}")]

    def play(self, rounds=1):
        """The better seed wins."""
        for _ in range(rounds):
            for match in club.open_matches(self.pk):
                club.win(match, min(match.players, key=lambda player: player.pk))
            club.work()
        return self
