"""The cheapest way to pair things off, where costs are compared in order of importance."""

from collections.abc import Mapping, Sequence
from operator import mul

import rustworkx

Edge = tuple[int, int]


def cheapest_matching(count: int, costs: Mapping[Edge, Sequence[int]]) -> list[Edge]:
    """As many pairs of 0 to count - 1 as the edges allow, lower number first, with the least total cost.

    An edge's costs are whole numbers from 0, most important first: no saving in later ones outweighs an earlier one.
    """
    units: list[int] = []
    ceiling = 1
    for column in reversed(list(zip(*costs.values(), strict=True))):
        units.insert(0, ceiling)
        ceiling *= max(column) * (count // 2) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(a, b, ceiling - sum(map(mul, cost, units))) for (a, b), cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
