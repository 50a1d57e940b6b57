"""From a PRISM-language model through Storm to a policy, whose figures Storm then checks."""

import json
import pathlib
import subprocess
import tempfile

import stormpy

options = stormpy.BuilderOptions(build_full=True)
options.set_build_state_valuations()
options.set_build_choice_labels()
program = stormpy.parse_prism_program(str(pathlib.Path(__file__).with_name("courier.prism")))

with tempfile.TemporaryDirectory() as folder:
    stormpy.export_to_drn(stormpy.build_sparse_model_with_options(program, options), f"{folder}/model.drn")
    command = "veilwalk solve model.drn --target delivered --reach 0.9 --chain-out chain.drn --json"
    result = json.loads(subprocess.run(command.split(), cwd=folder, stdout=subprocess.PIPE, check=True).stdout)
    chain = stormpy.build_model_from_drn(f"{folder}/chain.drn")

# Storm's default solver stops at about six digits; elimination is exact but for rounding.
exact = stormpy.Environment()
exact.solver_environment.set_linear_equation_solver_type(stormpy.EquationSolverType.elimination)

for key, query in [
    ("reach_probability", 'P=? [F "target"]'),
    ("expected_steps", 'R{"steps"}=? [F "terminal"]'),
    ("information", 'R{"information"}=? [F "terminal"]'),
]:
    answer = stormpy.model_checking(chain, stormpy.parse_properties(query)[0], environment=exact)
    checked = answer.at(chain.initial_states[0])
    print(f"{key}: {result[key]:.9f} computed, {checked:.9f} in Storm")
    assert abs(checked - result[key]) <= 1e-9 * max(1, checked)
