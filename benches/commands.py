"""Times every command, the Python package and the page's server, and prints the tables of docs/speed.md.

    python benches/commands.py FOLDER [archives] [commands] [python] [page] [--copies 10] [--bin FILE]

FOLDER holds small files of 19x19 games. It needs a release build, Linux and GNU time. A peer, a packer or the Python
package that is not installed is left out.
"""
import argparse
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PATTERN = "+------\n| . . . . .\n| . . . . .\n| . . O X .\n| . . O X .\n| . . . . .\n"
MOVE = re.compile(rb";\s*[BW]\[[a-s]{2}\]")
# Each archive, how it is made of the games in $0, and how the best tool unpacks it.
ARCHIVES = [
    ("games.tar.bz2", 'tar c "$0" | bzip2 >games.tar.bz2', "lbzip2 -dc"),
    ("games.zip", 'zip -qr games.zip "$0"', "unzip -p"),
    ("games.7z", '7z a games.7z "$0"', "7z t"),
    ("games.tar.xz", 'tar c "$0" | xz -T2 >games.tar.xz', "xz -T0 -dc"),
    ("games.tar.gz", 'tar c "$0" | gzip >games.tar.gz', "gzip -dc"),
]
# A count takes milliseconds, so those that count take a sample.
SAMPLE = "--shard 0/100"
COMMANDS = [
    "validate", "validate -o out.html", "export", "export -o out.parquet", "export --table moves", "stats",
    "stats --keep-duplicates", "stats --by player", "stats -o out.html", "search --pattern pattern.txt", "dedupe",
    "dedupe --similar", "select -o out.sgf", "select --unique -o out.sgf", "fix -o out.sgf",
    "edit --set US=x -o out.sgf", "edit --rotate 90 -o out.sgf", "edit --remove XX --check", "review --check",
    "score --no-count --komi 7.5", f"score {SAMPLE}", f"mend {SAMPLE}",
]
OF_ONE_GAME = ["show", "show --score", "show -o out.html", "diff one.sgf"]
EACH_GAME = "for game in corpus: "
PYTHON = [
    f"{EACH_GAME}game.result", f"{EACH_GAME}game.main_line()", f"{EACH_GAME}game.boards()",
    f"{EACH_GAME}game.to_sgf(clean=True)", "for batch in corpus.positions(): pass",
    *(f"read(corpus.table({name!r}))" for name in ("games", "moves", "findings", "duplicates")),
]
PYTHON_START = """
import sys, time, warnings, numpy, pyarrow, sgfkit
warnings.simplefilter("ignore")
read = lambda table: sum(1 for _ in pyarrow.RecordBatchReader.from_stream(table))
start = time.perf_counter()
corpus = sgfkit.Corpus(sys.argv[1])
"""
QUESTIONS = [
    "overview", "games", "games?only-date=2000..", "names?like=le", "explore?size=19", "explore?size=19&line=BpdWdp",
    "explore?size=19&line=BpdWqf&region=kasj", "game?id=0", "count?id=0",
]


class Cost(NamedTuple):
    seconds: float
    cpu: float


def run(words: list[str], times: int = 1) -> Cost:
    """The quickest of some runs. Python prints its own time, which leaves out its start."""
    def once() -> Cost:
        for old in Path().glob("out.*"):
            old.unlink()
        start = time.perf_counter()
        output = subprocess.PIPE if sys.executable in words else subprocess.DEVNULL
        process = subprocess.Popen(words, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ((0,) if process.stdout else (0, 1)):
            sys.exit(f"{' '.join(words)} exited with {process.returncode}")
        return cost._replace(seconds=float(process.stdout.read())) if process.stdout else cost

    return min(once() for _ in range(times))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.01)}f} ms"


def variant(record: bytes, number: int) -> bytes:
    """With two early moves of one player in each other's place, so that it is no duplicate of another copy."""
    moves = [move for _, move in zip(range(number + 2), MOVE.finditer(record), strict=False)]
    if number == 0 or len(moves) < number + 2:
        return record
    first, _, last = moves[-3:]
    between = record[first.end() : last.start()]
    return record[: first.start()] + last[0] + between + first[0] + record[last.end() :]


def copy_games(folder: Path, copies: int) -> None:
    for place, _, names in os.walk(folder):
        for copy in range(copies):
            target = Path("games", str(copy), os.path.relpath(place, folder))
            target.mkdir(parents=True, exist_ok=True)
            for name in names:
                (target / name).write_bytes(variant(Path(place, name).read_bytes(), copy))


def megabytes(kilobytes: str) -> str:
    return f"{int(kilobytes) / 1024:,.0f} MB"


def archives(sgfkit: str) -> None:
    heading("Input", "`validate`", "With `--jobs 1`", "Peer", "Its time")
    for name, packer, peer in [("games", "true", "sgfcheck -r"), *ARCHIVES]:
        if subprocess.run(["bash", "-eo", "pipefail", "-c", packer, "games"], capture_output=True).returncode == 0:
            own = [run([sgfkit, "validate", name, *jobs], 5) for jobs in ([], ["--jobs", "1"])]
            other = ms(run([*peer.split(), name], 5).seconds) if shutil.which(peer.split()[0]) else ""
            row(name, *(ms(cost.seconds) for cost in own), f"`{peer}`", other)


def compare(label: str, words: Callable[[str], list[str]]) -> None:
    # The peak of a child of ours would start at this script's own.
    one, everything = run(words("one.sgf"), 10), run(["time", "-q", "-f", "%M", "-o", "peak", *words("games")])
    figures = f"{everything.seconds:.1f} s", f"{everything.cpu:.1f} s", megabytes(Path("peak").read_text())
    row(f"`{label}`", ms(one.seconds), *figures)


def commands(sgfkit: str) -> None:
    def words(line: str) -> Callable[[str], list[str]]:
        name, *flags = line.split()
        whole = line.removesuffix(SAMPLE).split()[1:]
        return lambda path: [sgfkit, name, path, *(flags if path == "games" else whole)]

    heading("Command", "One game", "All", "Their CPU", "Memory")
    for line in COMMANDS:
        compare(line, words(line))
    for line in OF_ONE_GAME:
        row(f"`{line}`", ms(run(words(line)("one.sgf"), 10).seconds), "", "", "")


def python(_: str) -> None:
    def words(line: str) -> Callable[[str], list[str]]:
        return lambda path: [sys.executable, "-c", f"{PYTHON_START}{line}\nprint(time.perf_counter() - start)", path]

    if all(map(importlib.util.find_spec, ["sgfkit", "numpy", "pyarrow"])):
        heading("Python", "One game", "All", "Their CPU", "Memory")
        for line in PYTHON:
            compare(line.removeprefix(EACH_GAME), words(line))


def browse(sgfkit: str, path: str) -> list[str]:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    start = time.perf_counter()
    words = [sgfkit, "browse", path, "--port", "0", "--no-open"]
    server = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        address = re.findall(r"http://\S+", server.stdout.readline().decode() if server.stdout else "")[0]
        figures = [ms(time.perf_counter() - start)]
        for question in QUESTIONS:
            asked = time.perf_counter()
            try:
                json.load(opener.open(f"{address}api/{question}"))
                figures.append(ms(time.perf_counter() - asked))
            except urllib.error.HTTPError:
                figures.append("refused")
        status = Path(f"/proc/{server.pid}/status").read_text()
        return [*figures, megabytes(re.findall(r"VmHWM:\s*(\d+)", status)[0])]
    finally:
        server.kill()
        server.wait()


def page(sgfkit: str) -> None:
    heading("The page's server", "One game", "All")
    labels = ["Ready after", *(f"`{question}`" for question in QUESTIONS), "Memory"]
    for cells in zip(labels, browse(sgfkit, "one.sgf"), browse(sgfkit, "games"), strict=True):
        row(*cells)


def main() -> None:
    tables = {table.__name__: table for table in (archives, commands, python, page)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(tables)}; by default all")
    parser.add_argument("--copies", type=int, default=1, help="time so many varied copies of the games")
    parser.add_argument("--game", type=Path, help="the one game; by default the folder's first")
    parser.add_argument("--bin", type=Path, default=Path(__file__).parent.parent / "target/release/sgfkit")
    options = parser.parse_args()
    chosen = [tables[name] for name in options.tables or tables]
    folder, sgfkit = options.folder.resolve(), str(options.bin.resolve())
    game = (options.game or min(folder.rglob("*.sgf"))).read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("one.sgf").write_bytes(game)
        Path("pattern.txt").write_text(PATTERN)
        copy_games(folder, options.copies)
        for table in chosen:
            table(sgfkit)


if __name__ == "__main__":
    main()
