"""Has the real clients read fresh castles. `scripts/check-clients` installs them and runs this."""

import argparse
import json
import math
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
CASTLES = {
    "poor": "--wealth poorest",
    "middling": "--wealth middling --style vaults",
    "grand": "--wealth grand",
    "breached": "--wealth middling",
}
Finding = tuple[bool, str]


def run(folder: Path, *command: str | Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, timeout=1800)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))}:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


@dataclass
class Sample:
    """A castle, in a folder of its own."""

    name: str
    seed: int
    folder: Path
    program: Path
    node_tools: Path

    def escalade(self, call: str) -> Any:
        return json.loads(run(self.folder, self.program, *call.split(), "--json"))

    def make(self, file: str, more: str = "") -> Any:
        made = self.escalade(f"castle --seed {self.seed} {CASTLES[self.name]} {more} -o {file}")
        if self.name == "breached":
            breach(self.folder / file)
        return made

    def model(self) -> None:
        if not (self.folder / "castle.glb").exists():
            self.escalade("export castle.json --detail game -o castle.glb -o castle.nav.json")
            (self.folder / "routes.json").write_text(json.dumps(routes(self.folder)))


def stands(part: Any) -> bool:
    return bool(part.get("damage", 0) < part["hit_points"])


def breach(file: Path) -> None:
    """Brings down every ninth length of wall, and all that rests on it."""
    saved = json.loads(file.read_text())
    pieces, parts = saved["castle"]["pieces"], saved["castle"]["parts"]
    struck = [piece["id"] for piece in pieces if re.search('"(curtain|palisade)"', json.dumps(piece["kind"]))][::9]
    for part in parts:
        under = [stands(parts[other]) for other in part.get("rests_on", [])]
        if part["piece"] in struck or (under and 2 * sum(under) <= len(under)):
            part["damage"] = part["hit_points"]
    file.write_text(json.dumps(saved))


def walked(nav: Any, start: list[float]) -> list[list[float]]:
    """The spots that the castle's own walk graph reaches from a place, with every door open."""
    spots, lanes = nav["spots"], nav["lanes"]
    fallen = {part for lane in lanes if not lane["open"] and lane["kind"] == "floor" for part in lane["needs"]}
    beside: list[list[int]] = [[] for _ in spots]
    for one, other, nth in nav["links"]:
        if lanes[nth]["open"] or (lanes[nth]["kind"] == "door" and fallen.isdisjoint(lanes[nth]["needs"])):
            beside[one].append(other)
            beside[other].append(one)
    reached = {min(range(len(spots)), key=lambda spot: math.dist(spots[spot], start))}
    edge = list(reached)
    while edge:
        edge = list({other for spot in edge for other in beside[spot]} - reached)
        reached.update(edge)
    return [spots[spot] for spot in reached]


def holds(room: Any, spot: list[float]) -> bool:
    """An outline is convex, and clockwise in x and z."""
    (x, y, z), outline = spot, room["outline"]
    edges = zip(outline, outline[1:] + outline[:1], strict=True)
    return abs(y - room["level"]) < 0.3 and all(
        (bx - ax) * (z - az) <= (bz - az) * (x - ax) for (ax, az), (bx, bz) in edges
    )


def routes(folder: Path) -> dict[str, Any]:
    """The standing rooms, and the box round all that is built, in the model's own coordinates."""
    castle = json.loads((folder / "castle.json").read_text())["castle"]
    nav = json.loads((folder / "castle.nav.json").read_text())
    up, rooms = nav["origin_elevation_m"], []
    for part in filter(stands, castle["parts"]):
        if (floor := part["form"].get("floor")) and "room" in floor:
            outline = [[x, -y] for x, y in floor["outline"]]
            name = f"{floor['room']['name']} ({part['id']})"
            rooms.append({"name": name, "level": floor["level_m"] - up, "outline": outline})
    works = [work["shape"]["outline"] for work in castle["terrain"]["earthworks"]]
    xs, ys = zip(*(at for it in works + [piece["footprint"] for piece in castle["pieces"]] for at in it), strict=True)
    ward = castle["wards"][0]
    start = [ward["muster"][0], ward["level_m"] - up, -ward["muster"][1]]
    # A breach cuts off a tower that is entered only from the wall.
    spots = [] if all(map(stands, castle["parts"])) else walked(nav, start)
    served = [room for room in rooms if not spots or any(holds(room, spot) for spot in spots)]
    return {
        "rooms": served,
        "cut_off": len(rooms) - len(served),
        "start": start,
        "bounds": [[min(xs) - 8, -80, -max(ys) - 8], [max(xs) + 8, 120, -min(ys) + 8]],
    }


def recast(sample: Sample) -> Iterator[Finding]:
    sample.model()
    middles = json.loads(run(sample.folder, "node", sample.node_tools / "recast.js", "castle.glb", "routes.json"))
    wanted = json.loads((sample.folder / "routes.json").read_text())
    missed = [room["name"] for room in wanted["rooms"] if not any(holds(room, middle) for middle in middles)]
    rooms, cut_off = len(wanted["rooms"]), f"({wanted['cut_off']} more are cut off)" * bool(wanted["cut_off"])
    yield (
        len(missed) <= 0.02 * rooms,
        f"reaches {rooms - len(missed)} of {rooms} rooms {cut_off} {', '.join(missed[:12])}",
    )


def godot(sample: Sample) -> Iterator[Finding]:
    sample.model()
    project = Path(shutil.copytree(HERE / "../../examples/godot", sample.folder / "godot", dirs_exist_ok=True))
    for file in (sample.folder / "castle.glb", HERE / "stairs.gd"):
        shutil.copy(file, project)
    # Only the editor imports, and it cannot be told to stop when it has.
    with subprocess.Popen(
        ["godot3-server", "-e"], cwd=project, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as editor:
        give_up = time.monotonic() + 900
        while not any(project.glob(".import/castle.glb*.md5")) and editor.poll() is None and time.monotonic() < give_up:
            time.sleep(0.5)
        time.sleep(1)
        editor.kill()
    said = run(project, "godot3-server", "--fixed-fps", "60", "-s", "stairs.gd")
    yield "Walked in" in said and "Broke wall" in said, "the example walks in at the gate and breaks a wall"
    yield "Climbed" in said and "Stuck" not in said, "; ".join(re.findall("(?:Climbed|Stuck).*", said)[::-1][:8])


def slicer(sample: Sample) -> Iterator[Finding]:
    scale = {"poor": 28, "middling": 28, "grand": 6, "breached": 15}[sample.name]
    kit = sample.escalade(f"export castle.json --kit {scale} -o kit.zip")["kit"]
    zipfile.ZipFile(sample.folder / "kit.zip").extractall(sample.folder / "kit")
    plates = re.findall(r"^(plate\S+): ([\d.]+) (k?)g", (sample.folder / "kit/plates.txt").read_text(), re.MULTILINE)
    yield len(plates) == kit["plates"], f"at {scale} mm, {kit['words']}"
    for name, number, kilo in random.Random(sample.seed).sample(plates, min(2, len(plates))):
        settings: list[str | Path] = ["--load", HERE / "slicer.ini", "--dont-arrange", "-o", "plate.gcode"]
        run(sample.folder, "prusa-slicer", "-g", *settings, f"kit/{name}.3mf")
        sliced = float(re.findall(r"filament used \[g\] = ([\d.]+)", (sample.folder / "plate.gcode").read_text())[0])
        stated = float(number) * (1000 if kilo else 1)
        yield abs(sliced - stated) <= 0.2 * stated, f"{name} slices at {sliced:.0f} g, and is stated as {stated:.0f} g"


def gdal(sample: Sample) -> Iterator[Finding]:
    """On a hill 150 km from the middle of a UTM zone, where the grid's north is 2 degrees from the true."""
    west, south, cells, folder = 350_000, 6_300_000, 100, sample.folder
    heights = (100 + 30 * math.exp(-((x - 50) ** 2 + (y - 50) ** 2) / 500) for y in range(cells) for x in range(cells))
    head = f"ncols {cells}\nnrows {cells}\nxllcorner {west}\nyllcorner {south}\ncellsize 30\n"
    (folder / "hill.asc").write_text(head + " ".join(f"{height:.2f}" for height in heights))
    run(folder, "gdal_translate", "-a_srs", "EPSG:32630", "hill.asc", "hill.tif")
    sample.make("placed.json", "--ground hill.tif")
    east, north = json.loads((folder / "placed.json").read_text())["castle"]["terrain"]["ground"]["origin"]

    def corners(plan: str) -> list[list[float]]:
        wards = (it for it in json.loads(plan)["features"] if it["properties"]["kind"] == "ward")
        return [corner for ward in wards for corner in ward["geometry"]["coordinates"][0]]

    for file, flag in (("metres.geojson", ""), ("degrees.geojson", "--lonlat")):
        sample.escalade(f"export placed.json {flag} -o {file}")
        found = corners(run(folder, "ogr2ogr", "-f", "GeoJSON", "-t_srs", "EPSG:32630", "/vsistdout/", file))
        wanted = [(west + east + x, south + north + y) for x, y in corners((folder / "metres.geojson").read_text())]
        error = max(map(math.dist, found, wanted))
        yield error < 0.2, f"puts {file} within {error:.2f} m of its place"


def foundry(sample: Sample) -> Iterator[Finding]:
    calls = {it: f"export castle.json --tabletop {it}" for it in ("foundry-module", "foundry-module-14")}
    if sample.name == "poor":
        calls["adventure"] = f"adventure --castle castle.json --attacker vikings:80 --seed {sample.seed} --trials 1"
    for name, call in calls.items():
        sample.escalade(f"{call} --pixels 20 -o {name}.zip")
        zipfile.ZipFile(sample.folder / f"{name}.zip").extractall(sample.folder / name)
        # No types are published for version 14.
        kept = sample.folder if name.endswith("14") else sample.node_tools / "documents"
        module, documents = next((sample.folder / name).iterdir()), kept / f"{sample.name}-{name}.ts"
        yield True, f"unpacks {name}: {run(sample.folder, 'node', sample.node_tools / 'foundry.js', module, documents)}"


def types(node_tools: Path) -> Iterator[Finding]:
    run(node_tools, "npx", "tsc")
    yield True, "the documents fit Foundry's types"


CLIENTS: dict[str, Callable[[Sample], Iterator[Finding]]] = {
    check.__name__: check for check in (gdal, recast, godot, slicer, foundry)
}


def report(heading: str, findings: Iterator[Finding]) -> bool:
    all_hold = True
    try:
        for is_so, words in findings:
            all_hold &= is_so
            print(f"{'ok  ' if is_so else 'FAIL'} {heading}: {words.strip()}", flush=True)
    except RuntimeError as error:
        print(f"FAIL {heading}: {error}", flush=True)
        return False
    return all_hold


def main() -> bool:
    parser = argparse.ArgumentParser("scripts/check-clients", description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("node_tools", type=Path)
    parser.add_argument("--client", action="append", choices=CLIENTS)
    parser.add_argument("--castle", action="append", choices=CASTLES)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--keep", type=Path, help="a new folder to leave the files in")
    args = parser.parse_args()
    clients, node_tools, results = args.client or list(CLIENTS), args.node_tools.resolve(), []
    shutil.rmtree(node_tools / "documents", ignore_errors=True)
    (node_tools / "documents").mkdir()
    print(f"seed {args.seed}")
    with tempfile.TemporaryDirectory() as passing:
        for name in args.castle or CASTLES:
            seed, folder = args.seed + list(CASTLES).index(name), (args.keep or Path(passing)).resolve() / name
            folder.mkdir(parents=True)
            sample = Sample(name, seed, folder, args.program.resolve(), node_tools)
            sample.make("castle.json")
            results += [report(f"{name}, {client}", CLIENTS[client](sample)) for client in clients]
    if "foundry" in clients:
        results.append(report("foundry", types(node_tools)))
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
