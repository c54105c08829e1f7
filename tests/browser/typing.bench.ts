import { test, versions } from "./page";

const REGISTRY_MODULES = { vpc: "~> 5.8", eks: "~> 20.0", "s3-bucket": "~> 4.1", rds: "~> 6.5" };

/** 60 files and 270 kB: a root with four registry modules, and eleven local ones. */
function project() {
  const call = (name: string, body: string) => `module "${name}" {\n${body}\n}\n`;
  const resource = (n: number) =>
    `resource "aws_instance" "web_${n}" {\n  ami           = data.aws_ami.base.id\n  instance_type = var.large ? "m6i.xlarge" : "t3.small"\n  tags          = merge(local.tags, { Name = "\${var.name}-${n}" })\n}\n\n`;
  const registry = Object.entries(REGISTRY_MODULES).map(([name, version]) =>
    call(name, `  source  = "terraform-aws-modules/${name}/aws"\n  version = "${version}"`),
  );
  const local = Array.from({ length: 11 }, (_, n) => `modules/part-${n}/`);
  const files: Record<string, string> = {};
  for (const folder of ["", ...local]) {
    files[`${folder}versions.tf`] = versions(folder ? ">= 5.0" : "~> 5.60");
    for (let file = 0; file < 4; file++) {
      files[`${folder}part-${file}.tf`] = Array.from({ length: 29 }, (_, n) => resource(file * 100 + n)).join("");
    }
  }
  files["part-0.tf"] += [...registry, ...local.map((folder, n) => call(`part_${n}`, `  source = "./${folder}"`))].join(
    "",
  );
  return files;
}

/** From each key's going down to the end of its frame's layout and paint, less the idle wait for that frame. */
function timeKeystrokes() {
  window.times = [];
  addEventListener(
    "keydown",
    () => {
      const start = performance.now();
      let idle = 0;
      const channel = new MessageChannel();
      let handled: number | undefined;
      addEventListener("keyup", () => (handled ??= performance.now()), { once: true });
      channel.port1.onmessage = () => window.times.push(performance.now() - start - idle);
      requestAnimationFrame(() => {
        idle = handled === undefined ? 0 : performance.now() - handled;
        channel.port2.postMessage(null);
      });
    },
    { capture: true },
  );
}

test("keystroke to repaint", async ({ app, page }) => {
  const files = project();
  await app.openFiles(files);
  await page.evaluate(timeKeystrokes);
  console.log(`${Object.keys(files).length} files, ${Math.round(Object.values(files).join("").length / 1000)} kB`);

  const measure = async (what: string, keys: string[]) => {
    await page.waitForTimeout(500);
    await page.evaluate(() => (window.times.length = 0));
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.waitForTimeout(60);
    }
    const times = await page.evaluate(() => window.times.toSorted((a, b) => a - b));
    const at = (share: number) => times[Math.floor(share * times.length)].toFixed(1);
    console.log(`${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`);
  };
  const repeated = (keys: string[]) => Array.from({ length: 100 }, (_, n) => keys[n % keys.length]);

  await app.editor.getByText("~> 5.60").click();
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  await measure("in a constraint", repeated(["Backspace", "1", "Backspace", "2"]));
  await app.openFile("part-1.tf");
  await app.typeAtEnd("# ");
  await measure("in a long file", repeated(["a", "b"]));
  await page.getByRole("slider").first().focus();
  await measure("on the date slider", repeated(["ArrowLeft"]));
});
