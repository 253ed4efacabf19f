"""The cheapest way to pair things off, where costs are compared in order of importance."""

from collections.abc import Mapping, Sequence

import rustworkx

Edge = tuple[int, int]


def cheapest_matching(count: int, costs: Mapping[Edge, Sequence[int]]) -> list[Edge]:
    """As many pairs of 0 to count - 1 as the edges allow, lower number first, with the least total cost.

    An edge's costs are whole numbers from 0, most important first: no saving in later ones outweighs an earlier one.
    """
    weights = [0] * len(costs)
    for column in zip(*costs.values(), strict=True):
        if most := max(column):
            radix = most * (count // 2) + 1
            weights = [weight * radix + most - cost for weight, cost in zip(weights, column, strict=True)]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(a, b, weight + 1) for (a, b), weight in zip(costs, weights, strict=True)])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
