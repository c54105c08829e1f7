import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, versions } from "./page";

test("nothing is sent: the page only fetches its own files, and its policy allows no other origin", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url().replace(baseURL, "./")}`));
  await app.open("#/example/pitfalls");
  await app.typeAtEnd("# private");
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  await app.choose("Export", "Copy as Markdown");
  await app.shareLink();
  expect(requests.filter((request) => !/^GET (\.\/(assets\/[\w.-]+)?$|blob:)/.test(request))).toEqual([]);

  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy.split(/[; ]+/).filter((word) => !/^('[a-z-]+'|[a-z]+-[a-z]+|data:)$/.test(word))).toEqual([]);
});

test("the policy stops a request to another origin", async ({ app, page, baseURL, complaints }) => {
  await app.open();
  // The same test server, under another name.
  const elsewhere = baseURL.replace("127.0.0.1", "localhost");
  const stoppedBy = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(url).catch(() => undefined);
      }),
    elsewhere,
  );
  expect(stoppedBy).toBe("connect-src");
  complaints.length = 0;
});

test("a repair can be found and applied with the keyboard alone", async ({ app, page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 80 && !(await target.evaluate((element) => element.matches(":focus"))); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await app.open();
  await tabTo(app.button("Examples"));
  for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(app.verdict).toContainText("Fails");
  await tabTo(app.editor);
  await tabTo(page.getByRole("tab", { name: "Findings" }));
  await page.keyboard.press("ArrowRight");
  await expect(app.panel).toHaveAccessibleName(/Upgrade/);
  await page.keyboard.press("Home");
  await tabTo(app.button("Apply").first());
  await page.keyboard.press("Enter");
  await expect(app.verdict).toContainText("Passes");
  await expect(app.button("Undo")).toBeFocused();
});

test("nothing moves when reduced motion is asked for", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.open("#/example/conflict");
  await app.button("Apply").first().click();
  const moving = await page
    .locator("*")
    .evaluateAll(
      (all) =>
        all.filter((element) => element.getAnimations().length > 0 && !element.matches(".cm-cursorLayer")).length,
    );
  expect(moving).toBe(0);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds no violation in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    const check = async () => {
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(
        violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        ),
      ).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await page.addInitScript({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
    for (const example of ["pitfalls", "conflict", "upgrade"]) {
      await app.open(`#/example/${example}`);
      await check();
    }
    await app.open("#/example/laptop");
    await app.run("init -upgrade");
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await check();
    }
    await page.setViewportSize({ width: 390, height: 844 });
    await app.button("Examples").click();
    await check();
    await page.keyboard.press("Escape");
    await app.shareLink();
    await check();
    await page.keyboard.press("Escape");
    await app.button("Help").click();
    await expect(page.getByRole("table").first()).toBeVisible();
    await check();
  });
}

test("markup in file names, module names and constraints stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const file = `${markup}|[a](b).tf`;
  const injected = page.locator("img, [onerror]");
  const configurations = [
    [`${versions("~> 5.50")}module "m" {\n  source = "./${markup}"\n}\n`, "Unknown"],
    [`${versions(markup)}module "${markup}" {\n  source = "./m"\n}\n`, "Fails"],
  ];
  for (const [text, stamp] of configurations) {
    await app.openFiles({ [file]: text, "../outside.tf": "" });
    await expect(app.verdict.locator(".stamp")).toHaveText(stamp);
    await expect(app.panel).toContainText(file);
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(injected).toHaveCount(0);
    }
    await app.showPanel("Findings");
    expect(readFileSync(await app.download("Download the timeline"), "utf8")).not.toContain("<img");

    await app.choose("Export", "Copy as Markdown");
    await expect(app.notice).toContainText("Copied");
    const outsideCode = (await app.clipboard()).replace(/\\.|(`+).*?\1/gs, "");
    expect(outsideCode).not.toMatch(/<img|\[a\]/);
  }
  const archive = unzipSync(readFileSync(await app.download("Download the files")));
  expect(Object.keys(archive)).toEqual([file, "_parent/outside.tf"]);
  expect(strFromU8(archive[file])).toContain(markup);
});
