"""Lists the dead stones of games that have no territory marks. README.md beside this file gives the procedure."""
import argparse
import json
import subprocess
import tempfile
from pathlib import Path

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
SETTINGS = """maxVisits = 1
nnRandomize = false
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 10
numAnalysisThreads = 2
numSearchThreadsPerAnalysisThread = 1
reportAnalysisWinratesAs = BLACK
"""


def counts(sgfkit: str, names: list[str], *options: str | Path) -> dict[str, dict]:
    command = [sgfkit, "examples", "--subject", "counts", "--files-from", "-", *options]
    lines = subprocess.run(command, input="\n".join(names), stdout=subprocess.PIPE, text=True, check=True).stdout
    return {game["name"]: game for game in map(json.loads, lines.splitlines())}


def second_opinions(katago: list[str | Path], games: dict[str, dict]) -> dict[str, list[str]]:
    """The stones that one KataGo evaluation gives to their opponent."""
    queries = (json.dumps({
        "id": name, "initialStones": game["stones"], "initialPlayer": game["to_move"], "moves": [], "rules": "japanese",
        "komi": max(-100, min(100, game["even_komi"])), "boardXSize": game["size"][0], "boardYSize": game["size"][1],
        "includeOwnership": True}) + "\n" for name, game in games.items())
    lines = subprocess.run(katago, input="".join(queries), stdout=subprocess.PIPE, text=True, check=True).stdout
    opinions = {}
    for answer in (answer for answer in map(json.loads, lines.splitlines()) if "ownership" in answer):
        game = games[answer["id"]]
        columns, rows = game["size"]
        opinions[answer["id"]] = [
            point for color, point in game["stones"]
            if answer["ownership"][(rows - int(point[1:])) * columns + COLUMNS.index(point[0])]
            * (1 if color == "B" else -1) < -0.3]
    return opinions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a list of files")
    parser.add_argument("--sgfkit", default="target/release/sgfkit")
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--model", type=Path, required=True, help="KataGo's network")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    games = counts(args.sgfkit, args.games.read_text().splitlines())
    lists = {name: game["dead"] for name, game in games.items() if not game["is_marked"]}
    misses = {name: games[name] for name in lists if games[name]["error"]}
    with tempfile.TemporaryDirectory() as folder:
        settings, others = Path(folder, "analysis.cfg"), Path(folder, "others.json")
        settings.write_text(SETTINGS)
        opinions = second_opinions([args.katago, "analysis", "-config", settings, "-model", args.model], misses)
        opinions = {name: dead for name, dead in opinions.items() if set(dead) != set(lists[name])}
        others.write_text(json.dumps(opinions))
        recounts = counts(args.sgfkit, list(opinions), "--dead-lists", others)
    # The recorded result says which judge was right.
    better = {name: opinions[name] for name, game in recounts.items()
              if abs(game["error"]) <= abs(games[name]["error"])}
    explained = sum(recounts[name]["error"] == 0 for name in better)
    print(f"{len(lists)} games, {len(misses)} missed; KataGo differs on {len(opinions)}, "
          f"is as close on {len(better)} and exact on {explained}")
    args.out.write_text(json.dumps(lists | better))


if __name__ == "__main__":
    main()
