"""The action's check, with real git, in a clone as shallow as GitHub's checkout makes it."""
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import COMMAND, PATIENCE, ROOT, scattered

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a link")

ILLEGAL = "(;SZ[9];B[aa];W[aa])"


def git(folder, *words):
    who = ["-c", "user.name=Keeper", "-c", "user.email=keeper@example.org"]
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", "-C", folder, *who, *words], check=True, capture_output=True, env=env)


def commit(files):
    for name, text in files.items():
        Path("origin", name).write_text(text) if text else Path("origin", name).unlink()
    git("origin", "add", "--all")
    git("origin", "commit", "--message", "Change")


def pull_request(files):
    """The base moves on both before and after GitHub has made its trial merge."""
    git(".", "init", "--initial-branch", "main", "origin")
    commit({"a.sgf": scattered(1), "old.sgf": ILLEGAL})
    git("origin", "switch", "--create", "change")
    commit(files)
    git("origin", "switch", "main")
    commit({"meanwhile.sgf": scattered(2)})
    git("origin", "switch", "--detach")
    git("origin", "merge", "--no-edit", "change")
    git("origin", "update-ref", "refs/pull/1/merge", "HEAD")
    git("origin", "switch", "main")
    commit({"later.sgf": scattered(3)})
    git(".", "init", "checkout")
    git("checkout", "remote", "add", "origin", Path("origin").resolve().as_uri())
    git("checkout", "fetch", "--depth=1", "origin", "+refs/pull/1/merge:refs/remotes/pull/1/merge")
    git("checkout", "checkout", "refs/remotes/pull/1/merge")
    Path("sgfkit", "bin").mkdir(parents=True)
    Path("sgfkit", "bin", "sgfkit").symlink_to(COMMAND)


def action(**inputs):
    """Its exit status, its log and the job's summary."""
    summary = Path("summary.md").resolve()
    summary.write_text("")
    inputs = {"paths": ".", "base_branch": "main", **inputs}
    env = {**os.environ, "RUNNER_TEMP": os.getcwd(), "GITHUB_STEP_SUMMARY": str(summary)}
    env.update({f"SGFKIT_{name.upper()}": value for name, value in inputs.items()})
    words = [sys.executable, ROOT / ".ci" / "action.py", "validate"]
    run = subprocess.run(words, cwd="checkout", env=env, capture_output=True, text=True, timeout=PATIENCE)
    return run.returncode, run.stdout + run.stderr, summary.read_text()


@pytest.mark.parametrize("since", ["", "main", "origin/main", "HEAD^"])
def test_a_sound_change_passes_beside_an_old_fault(since):
    pull_request({"new.sgf": scattered(4)})
    status, log, summary = action(since=since)
    assert status == 0, log
    assert "nothing lost in 1 changed game" in summary and "new.sgf" in summary


def test_every_game_is_checked_without_a_base():
    pull_request({"new.sgf": scattered(4)})
    for inputs in ({"since": "none"}, {"base_branch": ""}):
        status, log, _ = action(**inputs)
        assert status == 1 and "old.sgf,line=1" in log


def test_a_push_to_the_branch_that_is_compared_with_checks_every_game():
    pull_request({"new.sgf": scattered(4)})
    git("checkout", "fetch", "--depth=1", "origin", "main")
    git("checkout", "checkout", "FETCH_HEAD")
    status, log, _ = action(since="main", base_branch="")
    assert status == 1 and "old.sgf,line=1" in log


def test_a_new_fault_fails():
    pull_request({"new.sgf": ILLEGAL.replace("aa", "bc")})
    status, log, _ = action(accept_losses="true")
    assert status == 1 and "new.sgf,line=1" in log and "old.sgf" not in log


def test_a_loss_fails_until_it_is_accepted():
    pull_request({"a.sgf": None})
    status, log, summary = action()
    assert status == 1 and "::error title=losses" in log and summary.startswith("### sgfkit: 1 loss")
    for inputs in ({"accept_losses": "true"}, {"args": "--fail-on never"}, {"args": "--exclude a.sgf"}):
        assert action(**inputs)[0] == 0


def test_history_that_cannot_be_fetched_is_no_pass():
    pull_request({"new.sgf": scattered(4)})
    Path("origin").rename("gone")
    status, log, _ = action()
    assert status == 1 and "fetch-depth: 0" in log
