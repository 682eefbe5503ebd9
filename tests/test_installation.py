"""The project as users get it: built, installed elsewhere, and run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.website import ROOT, Result


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    shutil.copytree(ROOT / "sitemapcrawl", folder / "sitemapcrawl", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "scrapy.cfg"):
        shutil.copy(ROOT / name, folder)
    return folder


def run(*command, **how):
    subprocess.run(command, check=True, capture_output=True, timeout=120, **how)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_generates_and_audits(site, checkout, tmp_path, source):
    pip, offline = (sys.executable, "-m", "pip"), ("--no-deps", "--no-build-isolation", "--no-index")
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, checkout)
        requirement = next(tmp_path.glob("*.whl"))
    else:
        git = ("git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.test")
        for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
            run(*git, *words)
        requirement = f"git+{checkout.as_uri()}"
    installed = tmp_path / "installed"
    run(*pip, "install", *offline, "--target", installed, requirement)

    paths = site.tree(5)
    environment = site.environment | {"PYTHONPATH": str(installed), "PYTHONVERBOSE": "1"}

    def command(*words):
        words = [installed / "bin" / "sitemapcrawl", *words]
        done = subprocess.run(words, cwd=site.folder, env=environment, capture_output=True, text=True, timeout=60)
        assert str(installed / "sitemapcrawl" / "spiders") in done.stderr
        assert str(ROOT / "sitemapcrawl") not in done.stderr
        return Result(done.returncode, done.stdout, site).ok()

    assert command("generate", site.origin, "--out", "out").listed == paths
    command("audit", site.origin, "--out", "report")
    assert "sitemap-missing" in (site.folder / "report" / "index.html").read_text()
