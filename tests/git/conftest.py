import os
import subprocess
import sys

import pytest


@pytest.fixture
def git(samples, monkeypatch, cli, request):
    """Runs git in a repository of the samples, with an odd path, where git-setup has run."""
    top = samples.rename(samples.with_name("it's 100% a $game"))
    monkeypatch.chdir(top)
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    folders = os.environ["PATH"].split(os.pathsep)
    others = [folder for folder in folders if folder != f"{sys.prefix}/bin" or folder == "/usr/bin"]
    monkeypatch.setenv("PATH", os.pathsep.join(others))

    def run(*words, status=0):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        done = subprocess.run(
            ["git", *identity, *words], capture_output=True, text=True, errors="replace"
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run("init", "-b", "main", *getattr(request, "param", ()))
    run("add", ".")
    run("commit", "-m", "Start")
    assert cli("git-setup").exit_code == 0
    return run
