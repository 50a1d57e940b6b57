"""From a Gymnasium environment to its least inferable policy, and back into the environment."""

import json
import subprocess

import gymnasium
import numpy as np

env = gymnasium.make("FrozenLake-v1", max_episode_steps=-1)
table = json.dumps(env.unwrapped.P, default=lambda number: number.item())

command = "veilwalk solve - --initial 0 --target 15 --reach 0.5 --json"
solved = subprocess.run(command.split(), input=table, stdout=subprocess.PIPE, text=True, check=True)
result = json.loads(solved.stdout)

policy = np.zeros((env.observation_space.n, env.action_space.n))
for state, actions in result["policy"].items():
    for action, probability in actions.items():
        policy[int(state), int(action)] = probability

rng, wins, episodes = np.random.default_rng(1), 0, 2000
for episode in range(episodes):
    (state, _), ended = env.reset(seed=episode), False
    while not ended:
        state, reward, ended, _, _ = env.step(rng.choice(env.action_space.n, p=policy[state]))
    wins += reward

print(f"reach: {result['reach_probability']:.3f} computed, {wins / episodes:.3f} in Gymnasium")
assert abs(wins / episodes - result["reach_probability"]) < 4 * 0.5 / episodes**0.5
