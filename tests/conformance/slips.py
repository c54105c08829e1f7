"""The mistakes people type, each in a small project of its own."""

import random
from dataclasses import dataclass

import generate
from loopback import Json

PUBLIC = "registry.terraform.io/"
Files = dict[str, str]


@dataclass
class Draw:
    """A provider and one of its releases."""

    rng: random.Random
    source: str
    release: str
    host: str

    @property
    def name(self) -> str:
        return self.source.split("/")[-1]

    @property
    def minor(self) -> str:
        return self.release.rsplit(".", 1)[0]

    def required(self, constraint: str = "") -> str:
        return (
            f'terraform {{\n  required_providers {{\n    {self.name} = {{\n      source  = "{self.source}"\n'
            f'      version = "{constraint or f">= {self.minor}"}" # why\n    }}\n  }}\n}}\n'
        )


def npm_style(draw: Draw) -> Files:
    release, minor = draw.release, draw.minor
    spellings = [f"^{release}", f"~{release}", f"{minor}.x", f"{minor}.*", f">={minor} <999", "latest"]
    return {"main.tf": draw.required(draw.rng.choice(spellings))}


def mistyped_constraint(draw: Draw) -> Files:
    release, minor = draw.release, draw.minor
    spellings = [f"=> {minor}", f"=< {release}", f"~ > {minor}", f"== {release}", f"v{release}", f"-> {minor}"]
    return {"main.tf": draw.required(draw.rng.choice(spellings))}


def source_without_dot(draw: Draw) -> Files:
    return {"main.tf": 'module "app" {\n  source = "modules/app"\n}\n', "modules/app/main.tf": draw.required()}


def version_on_local_module(draw: Draw) -> Files:
    return {"main.tf": 'module "app" {\n  source  = "./app"\n  version = "1.0.0"\n}\n', "app/main.tf": draw.required()}


def lock_not_in_normal_form(draw: Draw) -> Files:
    constraints = draw.rng.choice([f">={draw.release}", f">= {draw.minor}", f"< 999.0.0, >= {draw.release}"])
    lock = (
        f'provider "{draw.host}/{draw.source}" {{\n'
        f'  version     = "{draw.release}"\n  constraints = "{constraints}"\n}}\n'
    )
    return {"main.tf": draw.required(), ".terraform.lock.hcl": lock}


def undeclared_in_child(draw: Draw) -> Files:
    return {
        "main.tf": draw.required() + 'module "app" {\n  source = "./app"\n}\n',
        "app/main.tf": f'resource "{draw.name}_thing" "this" {{}}\n',
    }


def mistyped_prefix(draw: Draw) -> Files:
    return {"main.tf": draw.required() + f'resource "{draw.name}{draw.name[-1]}_thing" "this" {{}}\n'}


SLIPS = [
    npm_style,
    mistyped_constraint,
    source_without_dot,
    version_on_local_module,
    lock_not_in_normal_form,
    undeclared_in_child,
    mistyped_prefix,
]


def sometimes(case: Json, snapshot: Json, host: str, share: float) -> Json:
    """The case itself, or for a `share` of all cases a slip in its place."""
    rng = random.Random(case["name"])
    if rng.random() >= share:
        return case
    stable = {
        address.removeprefix(PUBLIC): [version for version in generate.versions_of(entry) if "-" not in version]
        for address, entry in snapshot["providers"].items()
        if address.startswith(PUBLIC)
    }
    slip, sources = rng.choice(SLIPS), [source for source, versions in stable.items() if versions]
    if slip is undeclared_in_child:  # HashiCorp's own providers need no declaration.
        sources = [source for source in sources if not source.startswith("hashicorp/")] or sources
    source = rng.choice(sources)
    files = slip(Draw(rng, source, rng.choice(stable[source]).split("+")[0], host))
    if rng.random() < 0.5:  # An edit counts bytes: it must get past long characters and long line ends.
        files = {name: f"# Größe ≥ 1 🌍\n{text}".replace("\n", "\r\n") for name, text in files.items()}
    return case | {"name": f"{case['name']} {slip.__name__}", "files": files}
