"""Times `escalade export` of a ground floor at 100 px a square on two cores, as a whole process.

Usage: bench_battle_maps.py PROGRAM

Each is another middling castle, on each kind of ground in turn. The aim is 5 s and 1 GB.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GROUNDS = ("flat", "rolling", "hills", "river", "lake", "cliff")
SEEDS = range(101, 113)


def main(program: str) -> None:
    seconds, megabytes = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            ground, castle, floor = GROUNDS[seed % len(GROUNDS)], f"{folder}/{seed}.json", f"{folder}/{seed}.dd2vtt"
            make = [program, "castle", "--seed", str(seed), "--wealth", "middling", "--ground", ground, "-o", castle]
            subprocess.run(make, check=True, capture_output=True)
            line = [program, "export", castle, "--floor", "0", "--pixels", "100", "-o", floor]
            start = time.perf_counter()
            child = subprocess.Popen(line, stdout=subprocess.DEVNULL, env=os.environ | {"RAYON_NUM_THREADS": "2"})
            _, status, usage = os.wait4(child.pid, 0)
            seconds.append(time.perf_counter() - start)
            if status != 0:
                sys.exit(f"the export of seed {seed} failed")
            megabytes.append(usage.ru_maxrss / 1000)
            squares = json.loads(Path(floor).read_bytes())["resolution"]["map_size"]
            print(
                f"{seed}  {ground:8} {squares['x']:3} by {squares['y']:3} squares  {seconds[-1]:4.1f} s"
                f"  {usage.ru_utime + usage.ru_stime:4.1f} s of CPU  {megabytes[-1]:4.0f} MB"
            )
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s; at most {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
