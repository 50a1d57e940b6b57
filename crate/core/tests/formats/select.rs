//! Picking states, and overriding a scenario.

use serde_json::json;

use crate::{overrides, read, starts};

#[test]
fn states_are_picked_by_name_label_and_condition() {
    let scenario = json!({
        "mdp": {"transitions": {"0": {}, "1": {}, "(0, 1)": {}, "a,b": {}, "far": {}}},
        "labels": {"far": ["1"], "near": ["0", "1"]},
        "variables": {"names": ["t", "on"], "values": {"0": [-1, true], "1": [1, false], "far": [2, true]}}});
    let scenario = read(&[&scenario.to_string()]).scenario;
    for (list, picked) in [
        ("1, 0,near", &["0", "1"][..]),
        ("(0, 1),0", &["0", "(0, 1)"]),
        ("a,b", &["a,b"]),
        ("\"a,b\",label:far", &["1", "a,b"]),
        ("t=1", &["1"]),
        ("t >= 1 & on=true", &["far"]),
        ("t<0|t>1", &["0", "far"]),
        ("near & !on", &["1"]),
        ("t!=1 & t<=-1", &["0"]),
        ("t=5", &[]),
    ] {
        assert_eq!(scenario.select(list).unwrap(), picked, "{list}");
    }
    for (list, cause) in
        [("far", "both"), ("naer", "nearest is \"near\""), ("u=1", "no variable"), ("t=x", "not a number")]
    {
        assert!(scenario.select(list).unwrap_err().message().contains(cause), "{list}");
    }
}

#[test]
fn overrides_move_a_grids_marks_or_change_nothing() {
    let mut grid = read(&["S.G\n.X."]);
    let before = grid.clone();
    for wrong in
        [json!({"target": "r0c1", "initial": "r1c1"}), json!({"target": "r0c1", "slip": 2}), json!({"reach": "90"})]
    {
        assert!(grid.apply(&overrides(wrong)).is_err());
        assert_eq!(grid, before);
    }
    grid.apply(&overrides(json!({"initial": "r0c2,r1c0", "reach": "90%"}))).unwrap();
    assert_eq!(starts(&grid), ["r0c2:0.5", "r1c0:0.5"]);
    assert!(grid.build().unwrap().task().target[2], "a target that becomes a start stays a target");
    grid.apply(&overrides(json!({"target": "row=1 & column=2", "observed": "column=0"}))).unwrap();
    let problem = grid.build().unwrap();
    assert_eq!(problem.task().target, [false, false, false, false, false, true]);
    assert_eq!(problem.task().observed, [true, false, false, true, false, false]);
}
