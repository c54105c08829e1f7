import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Bindings from "../pkg/pinsight_wasm";

type Files = [path: string, text: string][];

const EXAMPLES = fileURLToPath(new URL("../examples", import.meta.url));

/** Stands in for any part of the DOM: whatever is asked of it, it answers with itself. */
const anything: unknown = new Proxy(() => undefined, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : anything),
  set: () => true,
  apply: () => anything,
});

/** What people's own files have and the examples lack. */
const EVERYDAY: Files = [
  [
    "main.tf",
    `terraform {
  backend "s3" {}
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.50, != 5.51.0" }
  }
}
/* Größe */
variable "name" {
  default = ["a", 1]
}
resource "aws_instance" "web" {
  tags      = { for key in var.name : key => "\${key}-web" if !local.quiet }
  user_data = <<-END
    \${upper(var.name[0])}
  END
}
`,
  ],
  [
    ".terraform.lock.hcl",
    `provider "registry.terraform.io/hashicorp/aws" {
  version = "5.50.0"
  hashes  = ["h1:a", "zh:b"]
}
`,
  ],
];

/** Makes the calls that the page makes on its way to a first timeline. */
export function rehearse(wasm: typeof Bindings): void {
  // Mirrors need an overlay, and so the whole engine.
  const examples = readdirSync(EXAMPLES).filter((name) => name !== "mirror");
  for (const files of [EVERYDAY, ...examples.map(filesOf)]) {
    const project = new wasm.Project();
    for (const [path, text] of files) project.setFile(path, text);
    project.clis();
    project.snapshotDate();
    for (const options of [{}, { root: "", cli: "terraform", command: "init", upgrade: true } as const]) {
      const analysis = project.outline(options);
      analysis.report();
      draw(new wasm.TimelineView(anything as Element, anything as Element, analysis), analysis);
      analysis.free();
    }
  }
  wasm.limits();
  wasm.restart();
}

function filesOf(example: string): Files {
  const folder = join(EXAMPLES, example);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]);
}

function draw(view: Bindings.TimelineView, analysis: Bindings.Analysis): void {
  for (const width of [360, 800]) {
    view.show(analysis);
    view.configure(width, false, false, true);
    view.highlight();
    view.draw();
    view.tip();
    view.hiddenRows();
    view.history();
    view.hovered();
  }
  view.free();
}
