"""Times `escalade adventure` on two cores, from the start of the process to the PDF and the scenario in their files.

Usage: bench_adventure.py PROGRAM

Each adventure is on another seed's castle, with its stakes measured at the default number of trials. The aim is 30 s for
the slowest.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

KINDS = ("defend", "storm", "break-in")
SEEDS = range(101, 113)


def main(program: str) -> None:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            kind = KINDS[seed % len(KINDS)]
            line = [program, "adventure", "--seed", str(seed), "--kind", kind]
            line += ["--json", "-o", f"{folder}/{seed}.toml", "-o", f"{folder}/{seed}.pdf"]
            start = time.perf_counter()
            ended = subprocess.run(line, check=True, capture_output=True, env=os.environ | {"RAYON_NUM_THREADS": "2"})
            seconds.append(time.perf_counter() - start)
            scenes = json.loads(ended.stdout)["missions"]
            print(f"{seed}  {kind:8}  {len(scenes)} scenes  {seconds[-1]:4.1f} s")
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
