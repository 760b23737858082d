"""The steps of action.yml. They take their inputs from the environment, so that no shell reads them."""
from __future__ import annotations

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from names import ARCHIVE, FOLDER, PROGRAM, ROOT, TAG, checksum_line

SECONDS_TO_ANSWER = 60


def release_url() -> str:
    """Where the release's files are. Empty if the action is used at a commit that is no release."""
    if given := os.environ.get("SGFKIT_RELEASE_URL"):
        return given.rstrip("/")
    if os.environ.get("SGFKIT_REF") != TAG:
        return ""
    return f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['SGFKIT_REPOSITORY']}/releases/download/{TAG}"


def cache_key() -> str:
    """It changes with whatever could change the binary."""
    digest = hashlib.sha256(release_url().encode())
    for file in [ROOT / "Cargo.toml", ROOT / "Cargo.lock", *sorted((ROOT / "src").rglob("*.*"))]:
        digest.update(file.read_bytes())
    return f"{FOLDER}-{digest.hexdigest()[:16]}"


def fetch(url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=SECONDS_TO_ANSWER) as response:
            return bytes(response.read())
    except (OSError, ValueError) as error:
        sys.exit(f"cannot download {url}: {error}")


def install(home: Path) -> None:
    """Leaves the program in home/bin."""
    url = release_url()
    if not url:
        subprocess.run(["cargo", "install", "--locked", "--path", ROOT, "--root", home], check=True)
        return
    with tempfile.TemporaryDirectory() as downloads:
        archive = Path(downloads, ARCHIVE)
        archive.write_bytes(fetch(f"{url}/{ARCHIVE}"))
        if fetch(f"{url}/{ARCHIVE}.sha256") != checksum_line(archive).encode():
            sys.exit(f"{url}/{ARCHIVE} does not have its published checksum")
        shutil.unpack_archive(archive, downloads)
        (home / "bin").mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(downloads, FOLDER, PROGRAM), home / "bin")


def locate(home: Path) -> None:
    """Prints the outputs of the step, and puts the program on the PATH of the job's later steps."""
    print(f"key={cache_key()}\nurl={release_url()}\nfolder={home / 'bin'}")
    with open(os.environ["GITHUB_PATH"], "a", encoding="utf-8") as folders:
        print(home / "bin", file=folders)


def split(text: str) -> list[str]:
    """As a shell does, except that on Windows a backslash is part of a path."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if os.name == "nt":
        words.escape = ""
    try:
        return list(words)
    except ValueError as error:
        sys.exit(f"cannot read the input `args`: {error}")


def git(folder: Path, *words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", "-C", folder, *words], capture_output=True, text=True, errors="replace", check=False)


def with_history(folder: Path, revision: str, source: str) -> str:
    """Gives a revision that the clone has, with all that leads to it and to HEAD. `source` is its name at origin."""
    is_shallow = git(folder, "rev-parse", "--is-shallow-repository").stdout.strip() == "true"
    known = ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"]
    if not is_shallow and git(folder, *known).returncode == 0:
        return revision
    # A part of the history could give a merge base that is not the latest.
    fetch_all = ["fetch", "--no-tags", *(["--unshallow"] if is_shallow else []), "--", "origin"]
    is_relative = source.startswith("HEAD")
    fetched = git(folder, *fetch_all, git(folder, "rev-parse", "HEAD").stdout.strip() if is_relative else source)
    if fetched.returncode != 0:
        sys.exit(
            f"cannot fetch the history of {source}: {fetched.stderr.strip()}\n"
            "Give the checkout `fetch-depth: 0`, or this action `since: none` to check every game."
        )
    return revision if is_relative else git(folder, "rev-parse", "FETCH_HEAD").stdout.strip()


def base_revision(folder: Path) -> str | None:
    """What the change is compared with, if anything."""
    if given := os.environ.get("SGFKIT_SINCE", "").strip():
        if given == "none":
            return None
        revision = with_history(folder, given, given.removeprefix("origin/"))
        # After a push to that very branch nothing would differ, and so nothing would be checked.
        has_head = git(folder, "merge-base", "--is-ancestor", "--end-of-options", "HEAD", revision).returncode == 0
        return None if has_head and given != "HEAD" else revision
    if branch := os.environ.get("SGFKIT_BASE_BRANCH", "").removeprefix("refs/heads/"):
        return with_history(folder, f"origin/{branch}", f"refs/heads/{branch}")
    return None


def picked(flags: list[str], names: list[str], switches: tuple[str, ...] = ()) -> list[str]:
    """These flags among the others, as `--name=value`."""
    joined = ["=".join(flags[at : at + 2]) if flag in names else flag for at, flag in enumerate(flags)]
    return [flag for flag in joined if flag.partition("=")[0] in (*names, *switches)]


def review(diff: list[str], paths: list[str], accepts_losses: bool) -> int:
    """Puts the differences in the job's summary, and the losses in its log."""
    page = subprocess.run([*diff, "--format=markdown", "--quiet", "--", *paths], stdout=subprocess.PIPE, check=False)
    with open(os.environ.get("GITHUB_STEP_SUMMARY") or os.devnull, "ab") as summary:
        summary.write(page.stdout)
    if page.returncode not in (0, 1):
        return 2
    status = subprocess.run([*diff, "--losses", "--", *paths], check=False).returncode
    if status == 1 and not accepts_losses:
        print("::error title=losses::This change loses what the database had. See the job's summary.", flush=True)
    return 0 if status == 1 and accepts_losses else status


def validate(home: Path) -> int:
    program = str(home / "bin" / PROGRAM)
    paths = [line.strip() for line in os.environ["SGFKIT_PATHS"].splitlines() if line.strip()] or ["."]
    flags = split(os.environ.get("SGFKIT_ARGS", ""))
    if baseline := os.environ.get("SGFKIT_BASELINE"):
        flags.append(f"--baseline={baseline}")
    if not any(flag.startswith(("--format", "--output", "-o")) for flag in flags):
        flags.append("--format=github")
    folder = next(place for place in [Path(*paths[:1]), *Path(*paths[:1]).parents] if place.is_dir())
    if picked(flags, ["--since"]):
        sys.exit("give the revision as the input `since`, and not among the `args`")
    is_of_all = picked(flags, ["--write-baseline", "--files-from", "--shard"])
    status = 0
    if not is_of_all and (since := base_revision(folder)):
        never_fails = "--fail-on=never" in picked(flags, ["--fail-on"])
        accepts_losses = never_fails or os.environ.get("SGFKIT_ACCEPT_LOSSES", "").lower() == "true"
        reading = picked(flags, ["--config", "--exclude", "--encoding", "--players"], ("--no-config",))
        status = review([program, "diff", f"--since={since}", *reading], paths, accepts_losses)
        flags.append(f"--since={since}")
    found = subprocess.run([program, "validate", *flags, "--", *paths], check=False).returncode
    if 2 in (found, status):
        print("::error title=sgfkit::The check could not be finished. The step's log says why.", flush=True)
    return found or status


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["locate", "install", "validate"])
    step = parser.parse_args().step
    home = Path(os.environ["RUNNER_TEMP"], "sgfkit")
    if step == "locate":
        locate(home)
    elif step == "install":
        install(home)
    else:
        sys.exit(validate(home))


if __name__ == "__main__":
    main()
