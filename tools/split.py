"""Lists the games that training may see. README.md beside this file gives the procedure."""
import argparse
import csv
import hashlib
import subprocess
from pathlib import Path


def held_out(measured: list[str]) -> set[str]:
    """The fifth of a set that the published accuracy comes from."""
    return set(sorted(measured, key=lambda name: hashlib.sha1(name.encode()).digest())[:len(measured) // 5])


def copies(sgfkit: str, names: list[str]) -> list[set[str]]:
    """The groups of files that hold the same game."""
    command = [sgfkit, "dedupe", "--format", "csv", "--files-from", "-"]
    table = subprocess.run(command, input="\n".join(names), stdout=subprocess.PIPE, text=True, check=True).stdout
    groups: dict[str, set[str]] = {}
    for row in csv.DictReader(table.splitlines(keepends=True)):
        groups.setdefault(row["group"], set()).add(row["file"])
    return list(groups.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measured", type=Path, nargs="+", help="for each set, a list of its measured games")
    parser.add_argument("--others", type=Path, help="a list of further counted games")
    parser.add_argument("--sgfkit", default="target/release/sgfkit")
    args = parser.parse_args()

    sets = [path.read_text().splitlines() for path in args.measured]
    names = set(args.others.read_text().splitlines() if args.others else []).union(*sets)
    unseen = set().union(*map(held_out, sets))
    allowed = names - unseen
    for group in copies(args.sgfkit, sorted(names)):
        allowed -= group if group & unseen else group - {min(group)}
    print("\n".join(sorted(allowed)))


if __name__ == "__main__":
    main()
