"""The six questions, against closed forms and against the command line."""

import io
import json
import math
import pickle
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pandas as pd
import pytest

import veilwalk


def comparable(keys):
    text = json.dumps(keys).replace("-Infinity", '"-inf"').replace("Infinity", '"inf"')
    return json.loads(text, object_hook=lambda part: part | {"seconds": 0})


CALLS = [
    ("solve --reach 0.7 --max-steps 9", veilwalk.solve, {"reach": 0.7, "max_steps": 9}),
    ("solve --reach 1", veilwalk.solve, {"reach": 1}),
    ("solve --slip 0 --objective steps", veilwalk.solve, {"slip": 0, "objective": "steps"}),
    ("solve --stop r2c0 --stop r0c3 --stop-order any", veilwalk.solve, {"stop": ["r2c0", "r0c3"], "stop_order": "any"}),
    ("solve --coverage row=0=0.5", veilwalk.solve, {"coverage": {"row=0": 0.5}}),
    ("solve --observed none --coverage all=0.5", veilwalk.solve, {"observed": [], "coverage": 0.5}),
    ("solve --observed r0c0,r0c1", veilwalk.solve, {"observed": {"mask": ["oo..", "....", "...."]}}),
    ("solve --camera r0c1:1", veilwalk.solve, {"camera": "r0c1:1"}),
    ("solve --decoy r2c0", veilwalk.solve, {"decoy": "r2c0"}),
    ("solve --no-bump --target r0c3 --target r2c0", veilwalk.solve, {"no_bump": True, "target": ["r0c3", "r2c0"]}),
    ("observe --paths 7 --expects even", veilwalk.observe, {"paths": 7, "expects": "even"}),
    ("compare --repeats 5 --entropy-steps 9", veilwalk.compare, {"repeats": 5, "entropy_steps": 9}),
    ("sweep --vary max-steps", veilwalk.sweep, {"vary": "max_steps"}),
    ("place --cameras 2 --range 1", veilwalk.place, {"cameras": 2, "range": 1}),
    ("place --cameras 1 --random --observed none", veilwalk.place, {"cameras": 1, "random": True, "observed": []}),
]


@pytest.mark.parametrize(("line", "function", "options"), CALLS, ids=[call[0] for call in CALLS])
def test_a_result_has_the_command_lines_keys(command, yard, line, function, options):
    printed = json.loads(command(*line.split(), "-", "--json", given=yard).stdout)
    result = function(yard, **options)
    assert comparable(result.to_dict()) == comparable(printed)
    declared = {name for kind in type(result).__mro__ for name in (*vars(kind), *vars(kind).get("__annotations__", ()))}
    assert printed.keys() <= declared
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")


def test_reference_cases(root):
    expected = json.loads((root / "tests/cases/expected.json").read_text())
    small = {name: case for name, case in expected.items() if (root / f"tests/cases/{name}.json").stat().st_size < 3000}
    assert len(small) > 30
    for name, case in small.items():
        result = veilwalk.solve(root / f"tests/cases/{name}.json")
        assert result.status == case["status"], name
        assert result.status != "optimal" or result.value == pytest.approx(case["value"], rel=1e-5, abs=1e-5), name


def test_infinity_is_a_float_and_a_name_stays_a_name():
    world = {"mdp": {"initial": "inf", "transitions": {"inf": {"inf": {"name": 1}, "b": {"inf": 1}}}}}
    result = veilwalk.evaluate(world, {"inf": "inf"}, targets="name")
    assert (result.information, result.blamed_states, result.status) == (math.inf, ["inf"], None)
    assert (result.states["inf"]["transition_information"], result.policy) == (math.inf, {"inf": {"inf": 1}})
    line = {f"s{i}": {"on": {f"s{i + 1}": 1}} for i in range(12)}
    line = json.loads(json.dumps(line).replace('"s6"', '"inf"'))
    safe = [name for name in line if name != "inf"]
    world = {"mdp": {"initial": "s0", "transitions": line}}
    assert veilwalk.observe(world, targets="s12", observed=[], safe=safe).ambush_state == "inf"


def test_a_result_without_a_policy(yard):
    result = veilwalk.solve(yard, reach=1)
    assert (result.status, result.value, result.policy, result.costs) == ("infeasible", None, None, {})
    with pytest.raises(veilwalk.InputError, match="no policy"):
        result.policy_array()


def test_tables_go_into_pandas(command, tmp_path, waiting):
    comparison = veilwalk.compare(waiting, {"mine": {"s": {"go": 0.5, "wait": 0.5}}}, costs={"fuel": 2})
    frame = pd.DataFrame(comparison).set_index("name")
    assert frame.loc["mine", "information"] == pytest.approx(4)
    assert frame.loc["mine", "cost:fuel"] == pytest.approx(4)
    assert (frame.loc["shortest route", "information"], frame["matched"].dtype) == (math.inf, bool)
    assert comparison.results["shortest route"].policy == {"s": {"go": 1}}
    curve = pd.DataFrame(veilwalk.sweep(waiting, "max_steps"))
    go = (1 / curve["limit"]).clip(lower=2 / 3)
    assert list(curve["information"]) == pytest.approx(list(1 / (2 * go**2 * (1 - go))), rel=1e-4)
    printed = command("sweep", "-", "--vary", "max-steps", "--csv-out", "-", given=waiting).stdout
    pd.testing.assert_frame_equal(curve, pd.read_csv(io.StringIO(printed)))


def test_budgets_and_named_policies(waiting):
    model = veilwalk.load(waiting, costs={"fuel": {"default": 1}}, at_most={"fuel": 1.25})
    assert veilwalk.solve(model).value == pytest.approx(1 / (2 * 0.8**2 * 0.2), rel=1e-5)
    assert veilwalk.solve(model, at_most={"fuel": math.inf}).value == pytest.approx(27 / 8, rel=1e-5)
    assert veilwalk.solve(model).costs["fuel"] == pytest.approx(1.25)
    even = veilwalk.evaluate(model, "coin", policies=[{"name": "coin", "base": "even"}])
    assert (even.information, even.admissible) == (pytest.approx(4), False)


def test_a_placement_is_in_its_model_and_fits_a_scenario(yard):
    placed = veilwalk.place(yard, 2, range=1, observed="none")
    for result in (veilwalk.solve(placed.link()), veilwalk.solve(yard, observed="none", cameras=placed.cameras)):
        assert result.value == pytest.approx(placed.value, rel=1e-5)


def test_a_link_opens_the_same_problem_and_policy(yard, waiting):
    result = veilwalk.solve(yard, max_steps=8)
    link = result.link("https://example.org/walk/#old")
    assert link.startswith("https://example.org/walk/#v1=")
    assert veilwalk.solve(link).value == result.value
    link = veilwalk.evaluate(waiting, {"s": {"go": 0.5, "wait": 0.5}}).link()
    assert veilwalk.evaluate(link, unquote(link.split("&policy=")[1])).information == pytest.approx(4)


def test_the_notebook_shows_the_command_lines_drawing(command, tmp_path, yard):
    yard["name"] = "<script>alert(1)</script>"
    command("solve", "-", "--figure-out", "map.svg", given=yard)
    result = veilwalk.solve(yard)
    result.figure(tmp_path / "mine.svg")
    shown = result._repr_html_()
    assert (tmp_path / "mine.svg").read_text() == (tmp_path / "map.svg").read_text()
    assert result.figure() in shown
    assert "<script" not in shown
    assert f"leaks {result.value:.4g} units of information, and reaches the target" in shown


def test_a_result_survives_pickling(yard):
    result = veilwalk.solve(yard, stops=["r2c0"])
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.status, copy.bound, copy.model.to_dict()) == (result.status, result.bound, result.model.to_dict())
    assert copy.policy_array() == pytest.approx(result.policy_array())
    assert pickle.loads(pickle.dumps(result.policy)).act("r0c0") in result.policy["r0c0@0"]


def test_a_file_is_refused_with_the_command_lines_message(command, tmp_path):
    path = tmp_path / "bad.json"
    path.write_text('{\n"grid": {"rows": ["SG"]},\n"raech": 1}')
    with pytest.raises(ValueError, match="raech") as caught:
        veilwalk.solve(path)
    assert command("solve", path).stderr == f"error: {caught.value}\n"
    assert pickle.loads(pickle.dumps(caught.value)).line == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"raech": 1}, 'the nearest is "reach"'),
        ({"reach": 2}, "reach"),
        ({"reach": math.nan}, "reach"),
        ({"max_steps": math.nan}, "['max_steps']: "),
        ({"max_steps": -1}, "max_steps must be"),
        ({"max_steps": "many"}, "['max_steps']: expected a number"),
        ({"targets": "r9c9"}, "cannot set the target"),
        ({"targets": [1.5]}, "a state is a name or a whole number"),
        ({"target": "r0c1", "targets": "r0c2"}, "given twice"),
        ({"tolerance": 0}, "tolerance must be"),
        ({"time_limit": -1}, "time limit must be"),
        ({"time_limit": "soon"}, "time_limit cannot be used"),
        ({"objective": "speed"}, "['objective']: "),
        ({"at_most": {"fuel": 1}}, 'no cost "fuel"'),
        ({"at_most": 3}, "['at_most']: "),
        ({"costs": {"fuel": {"states": {"r0c0": "x"}}}}, "['costs']['fuel']['states']['r0c0']: "),
        ({"coverage": {"r0c0": 2}}, "from 0 to 1"),
        ({"gate_groups": [{}]}, "gate_groups lacks the key 'gates'"),
        ({"initial": [1, 0, 0]}, "give a mask as Booleans"),
        ({"mission": "F (bank"}, "in the mission"),
    ],
)
def test_a_bad_option_says_why(yard, options, message):
    with pytest.raises(veilwalk.InputError, match=re.escape(message)):
        veilwalk.solve(yard, **options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "not NoneType"),
        ("nowhere.json", "cannot read nowhere.json"),
        ("https://example.org/#v1=AAAA", "damaged"),
        ({"grid": {"rows": ["..", ".."]}}, "Give initial= and targets=."),
        ({"grid": {"rows": ["SG", 3]}}, "['grid']['rows'][1]: "),
        ({"mdp": {"transitions": {"a": {"x": {"a": 1}}, "b": {"y": {"a": math.nan}}}}}, "['b']['y']['a']: "),
        ("mdp\nconst int N;\nmodule m x: [0..N]; [] true -> true; endmodule", 'Give constants={"N": ...}'),
    ],
)
def test_a_bad_source_says_why(source, message):
    with pytest.raises(veilwalk.InputError, match=re.escape(message)):
        veilwalk.solve(source)


def test_a_list_of_results_is_a_data_frame(yard):
    results = [veilwalk.solve(yard, reach=reach, costs={"time": 2}) for reach in (0.5, 0.8, 1)]
    frame = pd.DataFrame(results)
    assert list(frame["status"]) == ["optimal", "optimal", "infeasible"]
    assert list(frame["cost:time"][:2]) == pytest.approx([2 * result.expected_steps for result in results[:2]])
    assert (frame["value"].dtype, "notes" in frame) == (float, False)
    assert len({*results, *results}) == 3


def test_a_figure_is_saved_as_its_name_says(yard, tmp_path):
    for drawn in (veilwalk.solve(yard), veilwalk.sweep(yard, "reach")):
        for name, opening in [("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.svg", b"<svg")]:
            assert drawn.figure(tmp_path / name).startswith("<svg")
            assert (tmp_path / name).read_bytes().startswith(opening)
        with pytest.raises(veilwalk.InputError, match=r"\.svg, \.pdf or \.png"):
            drawn.figure(tmp_path / "a.jpg")


def test_attacks_and_defences_are_keywords_and_attributes():
    yard = {"grid": {"rows": ["S.......", "........", "........", "........", ".......G"]}}
    plain = veilwalk.observe(yard, destinations=["r0c7", ["r4c0", "r4c1"]], paths=5, repeats=2)
    hidden = veilwalk.solve(plain.model, objective="cost:suspicion")
    assert hidden.value == hidden.costs["suspicion"] < plain.suspicion == pytest.approx(plain.costs["suspicion"])
    assert hidden.states["r0c0"]["belief"] == pytest.approx(1 / 3)
    assert "The best policy by suspicion" in hidden._repr_html_()
    capped = veilwalk.observe(yard, max_ambush=0.4, safe="r0c3", paths=5, repeats=2)
    assert capped.ambush <= capped.most_entries <= 0.4 + 1e-9 < plain.ambush
    assert f"needs {capped.runs_to_learn:.0f} runs" in capped._repr_html_()
