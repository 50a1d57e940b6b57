"""From a PRISM-language model through Storm to a policy, whose figures Storm then checks."""

import json
import pathlib
import subprocess
import tempfile

import stormpy

program = stormpy.parse_prism_program(str(pathlib.Path(__file__).with_name("courier.prism")))
model = stormpy.build_model(program, options=stormpy.BuilderOptions(build_full=True))

with tempfile.TemporaryDirectory() as folder:
    stormpy.io.export_to_drn(model, f"{folder}/model.drn")
    command = "veilwalk solve model.drn --target delivered --reach 0.9 --chain-out chain.drn --json"
    result = json.loads(subprocess.run(command.split(), cwd=folder, stdout=subprocess.PIPE, check=True).stdout)
    chain = stormpy.build_model_from_drn(f"{folder}/chain.drn")

for key, query in [
    ("reach_probability", 'P=? [F "target"]'),
    ("expected_steps", 'R{"steps"}=? [F "terminal"]'),
    ("information", 'R{"information"}=? [F "terminal"]'),
]:
    answer = stormpy.model_checking(chain, stormpy.parse_property(query), environment=stormpy.environments.exact())
    checked = float(answer[chain.initial_states[0]])
    print(f"{key}: {result[key]:.9f} computed, {checked:.9f} in Storm")
    assert abs(checked - result[key]) <= 1e-9 * max(1, checked)
