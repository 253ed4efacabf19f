"""Berger tables: the circle method, with the colours that FIDE's tables give."""


def berger_rounds(field: int) -> list[list[tuple[int, int | None]]]:
    """Rounds in which places 0 to field - 1 all meet, Red first. In an odd field, the last pair of each is the bye."""
    circle = rounds_to_meet_all(field)
    half = (circle + 1) // 2
    rounds = []
    for number in range(circle):
        pivot = number * half % circle
        pairs: list[tuple[int, int | None]] = [
            ((pivot + step) % circle, (pivot - step) % circle) for step in range(1, half)
        ]
        if field % 2:
            pairs.append((pivot, None))
        else:
            pairs.insert(0, (circle, pivot) if number % 2 else (pivot, circle))
        rounds.append(pairs)
    return rounds


def rounds_to_meet_all(field: int) -> int:
    return field - 1 + field % 2
