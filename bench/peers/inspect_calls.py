"""Sends each prompt of a JSON list through Inspect AI, and prints the seconds that its `eval` took."""

import json
import sys
import time

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.solver import generate

prompts_path, base_url, in_flight, log_dir = sys.argv[1:]
with open(prompts_path) as file:
    samples = [Sample(input=prompt) for prompt in json.load(file)]

start = time.perf_counter()
[log] = eval(
    Task(dataset=samples, solver=generate()),
    model="openai-api/loopback/m",
    model_base_url=base_url,
    max_connections=int(in_flight),
    log_dir=log_dir,
    display="none",
)
assert log.status == "success" and log.results.completed_samples == len(samples), log.error
print(time.perf_counter() - start)
