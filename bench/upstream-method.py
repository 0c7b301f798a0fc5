"""The peer of bench/reexec.ts: LLM4Decompile's method of two gcc calls and one run for each row, in a process pool.

usage: upstream-method.py ROWS.json WORKERS
Prints [compiled, passed] for each row. Like the method that it stands for, it has no sandbox.
"""

import json
import subprocess
import sys
import tempfile
from multiprocessing import Pool
from pathlib import Path


def succeeds(command, folder):
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, timeout=10).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def bench_verdict(row):
    """decompile-bench's script builds the joined program once. It also links libcrypto, which is left out here."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "joined.c").write_text("\n".join([row["func_dep"], row["output"], row["test"]]))
        compiled = succeeds(["g++", "-O0", "-std=c++17", "joined.c", "-o", "joined", "-lm"], folder)
        return compiled, compiled and succeeds(["./joined"], folder)


def verdict(row):
    if row.get("language") == "cpp":
        return bench_verdict(row)
    lines = row["c_func"].split("\n") + row["c_test"].split("\n")
    candidate = "\n".join([line for line in lines if "#include" in line] + [row["output"]])
    test = "\n".join(line for line in row["c_test"].split("\n") if "#include" not in line)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "alone.c").write_text(candidate)
        Path(folder, "joined.c").write_text(f"{candidate}\n{test}")
        if not succeeds(["gcc", "-S", "alone.c", "-o", "alone.s"], folder):
            return False, False
        return True, succeeds(["gcc", "joined.c", "-o", "joined", "-lm"], folder) and succeeds(["./joined"], folder)


if __name__ == "__main__":
    with Pool(int(sys.argv[2])) as pool:
        print(json.dumps(list(pool.imap(verdict, json.loads(Path(sys.argv[1]).read_text())))))
