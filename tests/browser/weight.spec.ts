import { gzipSync } from "node:zlib";
import { expect, linkTo, LOCK, lock, test, versions } from "./page";

const ARRIVALS = {
  "the home page": "",
  "the conflict example": "#/example/conflict",
  "a shared link": linkTo({ "versions.tf": versions("~> 5.50"), [LOCK]: lock("5.50.0", "~> 5.50") }, { upgrade: true }),
};

/** Notes the time at which the first row of a timeline is in the page. */
function watchForTimeline() {
  const within = (root, selector) => root?.querySelector(selector)?.shadowRoot;
  const look = () => {
    const timeline = ["pinsight-app", "pinsight-playground", "pinsight-timeline"].reduce(within, document);
    if (timeline?.textContent.includes("hashicorp/aws")) window.drawn = performance.now();
    else requestAnimationFrame(look);
  };
  look();
}

for (const [name, fragment] of Object.entries(ARRIVALS)) {
  test(`at most 450 kB, gzipped, arrive before the first timeline of ${name}`, async ({ app, page }) => {
    await page.addInitScript(watchForTimeline);
    await app.open(fragment);
    await page.waitForFunction(() => window.drawn);
    const urls = await page.evaluate(() => [
      location.href,
      ...performance
        .getEntriesByType("resource")
        .flatMap(({ name, startTime }) => (startTime < window.drawn ? name : [])),
    ]);
    let bytes = 0;
    for (const url of urls) bytes += gzipSync(await (await page.request.get(url)).body()).length;
    console.log(`    ${bytes.toLocaleString("en")} bytes in ${urls.length} files`);
    expect(
      urls.filter((url) => url.endsWith(".wasm")),
      "web/build/rehearsal.ts must make every call",
    ).toEqual([expect.stringContaining("/first-")]);
    expect(bytes).toBeLessThanOrEqual(450_000);
  });
}

test("files that need the rest of the engine wait for it, and then get their answer", async ({ app, page }) => {
  const rest = page.waitForRequest(/\/rest-/);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/\/rest-/, (route) => released.then(() => route.continue()));
  const text =
    'locals {\n  minor = 20 + 1\n}\nmodule "vpc" {\n  source  = "terraform-aws-modules/vpc/aws"\n  version = "5.${local.minor}.0"\n}\n';
  await page.goto(`./${linkTo({ "main.tf": text })}`);
  await rest;
  await expect(app.verdict).toContainText("Loading");
  release();
  await expect(app.verdict).toContainText("Passes");
  await expect(app.timeline).toContainText("5.21.0");
});

test("if the rest of the engine does not arrive, the page says so and the text stays", async ({ app, page }) => {
  await page.route(/\/rest-/, (route) => route.fulfill({ status: 503 }));
  await app.open();
  await expect(app.verdict).toContainText("could not be loaded (the server answered 503)");
  await expect(app.editor).toContainText("required_providers");
});
