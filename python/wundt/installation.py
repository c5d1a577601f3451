"""Where the `wundt` command is."""

import json
import os
import shutil
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from .errors import NotInstalled

OLDEST_NODE = 20
START = "dist/cli/start.cjs"


@cache
def command() -> tuple[str, str]:
    """Node and wundt's script."""
    return node(), str(script())


def node() -> str:
    advice = "Install it from https://nodejs.org, or with: conda install -c conda-forge nodejs"
    program = shutil.which("node")
    if program is None:
        raise NotInstalled(f"wundt needs Node {OLDEST_NODE} or later, and there is no node on PATH. {advice}")
    version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise NotInstalled(f"wundt needs Node {OLDEST_NODE} or later, and {program} is {version}. {advice}")
    return program


def script() -> Path:
    home = Path(os.environ.get("WUNDT_HOME") or source_folder().parent)
    if not (home / START).is_file():
        raise NotInstalled(
            f"there is no wundt command in {home}. If that is a checkout, run npm ci in it. "
            "Otherwise set WUNDT_HOME to a checkout, or to the npm package in node_modules/wundt"
        )
    return (home / START).resolve()


def source_folder() -> Path:
    """The `python` folder that pip installed this from, whose command is of the same version."""
    here = Path(__file__).resolve().parents[1]
    records = [each.read_text("direct_url.json") for each in metadata.distributions(name="wundt", path=[str(here)])]
    return next((Path(url2pathname(urlparse(json.loads(record)["url"]).path)) for record in records if record), here)
