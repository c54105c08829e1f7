"""Runs a real CLI with a case's CLI configuration and mirrors, and notes where each provider came from."""

import json
import re
import ssl
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import observe
from loopback import Json, Registry, zipped

CONFIG_FILES = (".terraformrc", ".tofurc")
# Stands for the loopback server in a case.
NETWORK = "https://mirror.example.com/"
# Stands for the default registry, which differs between the CLIs.
HOST = "HOST"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def web_server() -> Iterator[tuple[Path, str]]:
    """A folder and its URL. A network mirror must use HTTPS, so the folder holds a certificate to trust."""
    with tempfile.TemporaryDirectory() as folder:
        request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [*request.split(), "-keyout", "key", "-out", "cert"], cwd=folder, capture_output=True, check=True
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(f"{folder}/cert", f"{folder}/key")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield Path(folder), f"https://127.0.0.1:{server.server_port}/"
            server.shutdown()


def fill(folder: Path, location: str, paths: list[str]) -> None:
    """Each stand-in package holds the name of its mirror."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        binary = f"terraform-provider-{path.split('/')[2].lower()}"
        file = folder / path if path.endswith(".zip") else folder / path / binary
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(zipped({binary: f"from {location}"}) if path.endswith(".zip") else f"from {location}".encode())
        file.chmod(0o755)


def index(folder: Path) -> None:
    """Makes a packed filesystem mirror a network mirror."""
    for provider in folder.glob("*/*/*"):
        versions: Json = {}
        for package in provider.glob("*.zip"):
            _, version, platform = package.stem.split("_", 2)
            versions.setdefault(version, {})[platform] = {"url": package.name}
        (provider / "index.json").write_text(json.dumps({"versions": {version: {} for version in versions}}))
        for version, archives in versions.items():
            (provider / f"{version}.json").write_text(json.dumps({"archives": archives}))


def real(case: Json, binary: str, host: str, registry: Registry, served: Path, url: str) -> Json:
    case = json.loads(json.dumps(case).replace(HOST, host))
    site = Path(tempfile.mkdtemp(dir=served))

    def before(root: Path, env: dict[str, str]) -> None:
        home = Path(env["HOME"])
        # The folder of configuration files is read beside the user's own file.
        (home / ".terraform.d").mkdir()
        Path(env.pop("TF_CLI_CONFIG_FILE")).rename(home / ".terraform.d/hosts.tfrc")
        env["SSL_CERT_FILE"] = str(served / "cert")
        for name in CONFIG_FILES:
            if name in case["files"] and case.get("in_home", True):
                (home / name).write_bytes(case["files"][name].replace(NETWORK, f"{url}{site.name}/").encode())
                (root / name).unlink()
        for location, paths in case.get("mirrors", {}).items():
            if location.startswith(NETWORK):
                fill(site / location.removeprefix(NETWORK), location, paths)
                index(site / location.removeprefix(NETWORK))
            else:
                fill(root / location.replace("~", str(home)), location, paths)

    def after(root: Path) -> Json:
        lock = root / ".terraform.lock.hcl"
        installed = {}
        locked = lock.read_text() if lock.exists() else ""
        for address, entry in re.findall(r'provider "(.+?)" \{(.*?)\}', locked, re.S):
            content = next(root.glob(f".terraform/providers/{address}/*/*/")).glob("terraform-provider-*")
            mirror = re.fullmatch("from (.*)", next(content).read_text())
            installed[address] = {"from": mirror[1] if mirror else "direct", "one_hash": entry.count(":") == 1}
        return {"installed": installed}

    outcome = observe.real(case, binary, registry, before, after)
    # These come in a box, before `-no-color` is read, and do not stop the command.
    summaries = re.findall(r"^│ Error: (Error parsing|.*)", outcome["output"], re.M)
    return outcome | {"config_errors": sorted(set(summaries))}
