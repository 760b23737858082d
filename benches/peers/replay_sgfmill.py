"""Parses every SGF file below a folder with sgfmill, and replays its main line."""
import sys
from pathlib import Path

from sgfmill import sgf, sgf_moves

moves = 0
for path in Path(sys.argv[1]).rglob("*.sgf"):
    board, plays = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(path.read_bytes()))
    for color, point in plays:
        if point:
            board.play(*point, color)
            moves += 1
print(moves, "stones played")
