"""NetworkX's graphs, in and out."""

import itertools
import math
import pickle
import random

import networkx as nx
import numpy as np
import pytest

import veilwalk

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_roads(kind, seed):
    """A ring with random chords, loops, parallel edges and free ones."""
    draw, graph = random.Random(seed), kind()
    size = draw.randrange(5, 40)
    chords = [(draw.randrange(size), draw.randrange(size)) for _ in range(3 * size)]
    for u, v in [*itertools.pairwise([*range(size), 0]), *chords]:
        graph.add_edge(u, v, time=draw.choice([0, draw.randrange(1, 60), 60 * draw.random(), 60 * draw.random()]))
    return graph, size // 2


@pytest.fixture
def osm():
    """As OSMnx has a town: large ids, degrees, parallel streets, and attributes of every type."""
    town = nx.MultiDiGraph(crs="epsg:4326")
    ids = [10**10 + index for index in range(4)]
    for node, (x, y) in zip(ids, [(0, 0), (2, 0), (0, 1), (2, 1)], strict=True):
        town.add_node(np.int64(node), x=np.float64(-0.12 + x / 1000), y=51.5 + y / 1000, highway=None)
    for u, v, length in [(0, 1, 90), (0, 1, 140), (0, 2, 110), (1, 3, 110), (2, 3, 140), (1, 0, 140), (2, 0, 110)]:
        shared = {"oneway": np.True_, "geometry": object(), "name": ["Kiln Road", "7"], "maxspeed": math.nan}
        town.add_edge(ids[u], ids[v], osmid=[1, 2] if u else 3, length=np.float32(length), toll=str(u), **shared)
    return town, ids


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_the_quickest_route_is_dijkstras(kind, seed, tmp_path):
    graph, goal = random_roads(kind, seed)
    nx.write_graphml(graph, tmp_path / "roads.graphml")
    nx.to_pandas_edgelist(graph).to_csv(tmp_path / "roads.csv", index=False)
    listed = veilwalk.load(tmp_path / "roads.csv", undirected=not graph.is_directed())
    quickest = nx.dijkstra_path_length(graph, 0, goal, weight="time")
    for model in (graph, tmp_path / "roads.graphml", listed):
        result = veilwalk.solve(model, initial=0, targets=goal, objective="cost:time")
        assert (result.status, result.value) == ("optimal", pytest.approx(quickest, abs=1e-6))
    slipping = veilwalk.solve(graph, initial=0, targets=goal, objective="cost:time", slip=0.2)
    assert slipping.value == pytest.approx(quickest / 0.8, abs=1e-6)
    hops = veilwalk.solve(graph, initial=0, targets=goal, objective="steps")
    assert hops.value == pytest.approx(nx.shortest_path_length(graph, 0, goal))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("stops", [None, [1, 4]])
def test_a_policy_goes_back_as_a_flow_along_the_edges(kind, stops):
    graph, goal = random_roads(kind, 7)
    result = veilwalk.solve(graph, initial=0, targets=goal, stops=stops, observed="all", slip=0.1)
    marked = result.to_networkx(graph)
    edges = [edge for *_, edge in marked.edges(data=True)]
    assert sum(edge["traffic"] * edge["time"] for edge in edges) == pytest.approx(result.costs["time"])
    assert sum(visits for _, visits in marked.nodes(data="visits")) == pytest.approx(result.expected_steps)
    for node in marked:
        gain = 0.9 * (marked.in_degree(node, "traffic") - marked.out_degree(node, "traffic"))
        assert gain == pytest.approx((node == goal) - (node == 0), abs=1e-9)
        assert node == goal or marked.out_degree(node, "probability") == pytest.approx(1)
    assert not any("traffic" in edge for *_, edge in graph.edges(data=True))

    run = result.sample_run(seed=3)
    assert (run[0], run[-1], run) == (0, goal, result.sample_run(graph, seed=3))
    assert all(u == v or graph.has_edge(u, v) for u, v in itertools.pairwise(run))
    assert set(stops or []) <= set(run)


def test_an_osmnx_town(osm):
    town, ids = osm
    model = pickle.loads(pickle.dumps(veilwalk.from_networkx(town, initial=ids[0])))
    assert list(model.to_dict()["costs"]) == ["length", "toll"]
    assert model.nearest(-0.1181, 51.5009) == str(ids[3])
    with pytest.raises(veilwalk.InputError, match="x is the longitude"):
        model.nearest(51.5, -0.12)

    result = veilwalk.solve(model, targets=ids[3], cameras=f"{ids[0]}:120m")
    assert (result.observed_states, result.sample_run()[-1]) == (2, ids[3])
    short, long = result.to_networkx(town)[ids[0]][ids[1]].values()
    assert (short["probability"] > 0.1, long["probability"]) == (True, 0)
    assert "north is up" in result.figure()


def test_nodes_that_are_tuples_are_taken_as_they_are():
    grid = nx.grid_2d_graph(3, 3)
    result = veilwalk.solve(grid, initial=(0, 0), targets=[(2, 2), (2, 1)], stops=[(0, 2)], coverage={(1, 1): 0.5})
    run = result.sample_run(grid, seed=1)
    assert (run[0], (0, 2) in run, run[-1][0], result.observed_states > 0) == ((0, 0), True, 2, True)
    task = {"initial": (0, 0), "targets": [(2, 2)], "objective": "cost:suspicion"}
    bare, listed = (veilwalk.solve(grid, **task, destinations=others) for others in ([(2, 0)], [[(2, 0)]]))
    assert bare.value == listed.value > 0


def test_what_is_no_such_graph_is_refused():
    with pytest.raises(veilwalk.InputError, match="no edges"):
        veilwalk.from_networkx(nx.empty_graph(3))
    with pytest.raises(veilwalk.InputError, match='two nodes are named "1"'):
        veilwalk.from_networkx(nx.Graph([(1, "1")]))
    with pytest.raises(veilwalk.InputError, match="not a NetworkX graph"):
        veilwalk.from_networkx({1: [2]})
    result = veilwalk.solve(nx.cycle_graph(4), initial=0, targets=2)
    for other in (nx.path_graph(4), nx.path_graph(1), nx.Graph()):
        with pytest.raises(veilwalk.InputError, match="not made from this graph"):
            result.to_networkx(other)
    with pytest.raises(veilwalk.InputError, match="no policy"):
        veilwalk.solve(nx.DiGraph([(0, 1), (2, 1)]), initial=0, targets=2).sample_run()
