"""Times `escalade table` on two cores, from the start of the process to the scenario and the sheets in their files.

Usage: bench_table.py PROGRAM

Each game is on another seed's castle. The aim is 10 s for the slowest.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

GAMES = (
    ("6x4ft", "vikings:120", "saxons:40"),
    ("4x3ft", "romans:50", "irish:24"),
    ("6x4ft", "turks:90", "men-at-arms:25"),
)
SEEDS = range(101, 113)


def main(program: str) -> None:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            size, attacker, defender = GAMES[seed % len(GAMES)]
            line = [
                program,
                "table",
                "--seed",
                str(seed),
                "--size",
                size,
                "--attacker",
                attacker,
                "--defender",
                defender,
            ]
            line += ["--json", "-o", f"{folder}/{seed}.toml", "-o", f"{folder}/{seed}.pdf"]
            start = time.perf_counter()
            ended = subprocess.run(line, check=True, capture_output=True, env=os.environ | {"RAYON_NUM_THREADS": "2"})
            seconds.append(time.perf_counter() - start)
            game = json.loads(ended.stdout)
            print(
                f"{seed}  {attacker:12} {game['table']['game']:10} {game['chance']:4.0%}"
                f"  {game['turns']:2} turns  {game['attacks']:2} attacks  {seconds[-1]:4.1f} s"
            )
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
