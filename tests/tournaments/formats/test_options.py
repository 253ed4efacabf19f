import pytest

from tournaments.formats import FORMATS, Event, Forecast


@pytest.mark.parametrize(
    ("name", "options", "field", "option", "reason"),
    [
        ("single-elimination", {}, 1, None, "A tournament needs at least 2 players, and this one has 1."),
        ("single-elimination", {"third_place": 3}, 4, "third_place", "“Match for third place” must be yes or no."),
        ("round-robin", {"cycles": 0}, 4, "cycles", "“Cycles” must be a whole number from 1 to 20."),
        ("swiss", {"rounds": "5"}, 8, "rounds", "“Rounds” must be a whole number from 1 to 64."),
        ("swiss", {"rounds": True}, 8, "rounds", "“Rounds” must be a whole number from 1 to 64."),
        ("swiss", {"rounds": 6}, 6, "rounds", "6 players cannot play 6 rounds without a rematch: the most is 5."),
        ("swiss", {"rounds": 6}, 5, "rounds", "5 players cannot play 6 rounds without a rematch: the most is 5."),
        ("groups-knockout", {"groups": 4}, 7, "groups", "4 groups need at least 8 players, and there are 7."),
        ("groups-knockout", {"groups": 2, "qualifiers": 4}, 7, "qualifiers", "4 players cannot qualify from a group"),
        ("groups-knockout", {"groups": 1, "qualifiers": 1}, 7, "qualifiers", "A single group needs at least 2"),
    ],
)
def test_what_is_impossible_is_refused_with_the_reason(name, options, field, option, reason):
    [problem] = FORMATS[name].problems(options, field)
    assert problem.option == option
    assert str(problem.sentence).startswith(reason)
    assert FORMATS[name].forecast(options, field) == Forecast(0, 0, 0)


@pytest.mark.parametrize("name", FORMATS)
def test_the_defaults_suit_any_field(name):
    chosen = FORMATS[name]
    for field in range(2, 142 if name == "round-robin" else 1100):
        settled = chosen.settle({}, field)
        assert list(settled) == [option.name for option in chosen.options if option.name != "top_value"]
        assert chosen.problems(settled, field) == []


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("seeds", [(), (7,)])
def test_standings_can_be_shown_before_there_are_enough_entries(name, seeds):
    assert [row.player for row in FORMATS[name].standings(Event({}, seeds))] == list(seeds)


@pytest.mark.parametrize(
    ("name", "options", "field", "forecast"),
    [
        ("single-elimination", {"third_place": True}, 11, Forecast(4, 11, 11)),
        ("single-elimination", {"third_place": True}, 3, Forecast(2, 2, 2)),
        ("double-elimination", {}, 7, Forecast(6, 12, 13)),
        ("round-robin", {"cycles": 2}, 5, Forecast(10, 20, 20)),
        ("swiss", {"rounds": None}, 41, Forecast(6, 120, 120)),
        ("groups-knockout", {}, 16, Forecast(3, 24, 24)),
        ("single-elimination", {"all_places": True}, 8, Forecast(3, 12, 12)),
        ("single-elimination", {"all_places": True}, 5, Forecast(3, 5, 5)),
    ],
)
def test_forecasts(name, options, field, forecast):
    assert FORMATS[name].forecast(options, field) == forecast


def test_a_round_robin_too_long_to_play_is_refused():
    assert not FORMATS["round-robin"].problems({}, 141)
    [problem] = FORMATS["round-robin"].problems({}, 1000)
    assert "1000 players would need 499500 matches" in str(problem.sentence)
    assert not FORMATS["swiss"].problems({"rounds": 20}, 2048)
