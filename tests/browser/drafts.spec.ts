import { readFileSync } from "node:fs";
import { App, expect, test, versions } from "./page";

test("a draft survives a reload, an example and a link", async ({ app, page }) => {
  await app.open("#/example/conflict");
  await app.typeAtEnd("# mine");
  await page.reload();
  await expect(app.editor).toContainText("# mine");

  await app.choose("Examples", "The lock is out of date");
  await expect(app.editor).not.toContainText("# mine");
  await page.goBack();
  await expect(app.editor).toContainText("# mine");

  await app.openFiles({ "main.tf": 'resource "random_id" "x" {}\n' });
  await app.typeAtEnd("# theirs");
  await app.choose("Drafts", "hashicorp/aws");
  await expect(app.editor).toContainText("# mine");
  await app.choose("Drafts", "hashicorp/random");
  await expect(app.editor).toContainText("# theirs");
});

test("a deleted draft can be brought back", async ({ app }) => {
  await app.open();
  await app.typeAtEnd("# mine");
  await app.button("Drafts").click();
  await app.button(/^Delete/).click();
  await expect(app.editor).not.toContainText("# mine");
  await app.button("Undo").click();
  await expect(app.editor).toContainText("# mine");
});

test("two tabs that edit one draft both keep their text", async ({ app, context }) => {
  await app.open();
  await app.typeAtEnd("# both");
  const saved = () => app.page.evaluate(() => Object.values(localStorage));
  await expect.poll(saved).toEqual([expect.stringContaining("# both")]);
  const other = new App(await context.newPage());
  await other.open();
  await other.typeAtEnd(" second");
  await expect.poll(saved).toEqual([expect.stringContaining("# both second")]);
  await app.typeAtEnd(" first");
  await expect
    .poll(saved)
    .toEqual(expect.arrayContaining(["first", "second"].map((tab) => expect.stringContaining(`# both ${tab}`))));
});

test("a draft of format 1 opens, and one of a later format is left alone", async ({ app, page }) => {
  const stored = {
    "pinsight.draft.a": readFileSync(new URL("samples/draft-1.json", import.meta.url), "utf8"),
    "pinsight.draft.b": '{"format":2,"savedAt":9999999999999}',
    "pinsight.draft.c": "{",
  };
  await page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
  await app.open();
  await expect(app.editor).toContainText("Größe");
  await expect(page.getByRole("radio", { name: "init -upgrade" })).toBeChecked();
  await expect(page.getByLabel("Platform", { exact: true })).toHaveValue("darwin_arm64");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

const BROKEN_STORAGE = {
  full() {
    for (let size = 2 ** 23, key = 0; size >= 1;) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
  disabled() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  },
};
for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with localStorage ${state}, no typed text is lost`, async ({ app, page }) => {
    await page.addInitScript(`({ ${breakStorage} }).${state}()`);
    await app.open();
    await app.typeAtEnd("# mine");
    await expect(app.notice).toContainText("cannot be saved");
    await app.choose("Examples", "It worked yesterday");
    await expect(app.verdict).toContainText("Fails");
    await app.choose("Drafts", "hashicorp/aws");
    await expect(app.editor).toContainText("# mine");

    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => setTimeout(() => location.reload()));
    const warning = await asked;
    expect(warning.type()).toBe("beforeunload");
    await warning.dismiss();
    await expect(app.editor).toContainText("# mine");
  });
}

for (const call of ["project_setFile", "project_simulate"]) {
  test(`a wasm trap in ${call} loses no typed text`, async ({ app, page }) => {
    // An address outside the instance's memory makes the real export trap.
    await page.addInitScript((call) => {
      const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
      Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
        get() {
          const real = get.call(this);
          window.instances = (window.instances ?? new Set()).add(this);
          return { ...real, [call]: (...args) => real[call](...(window.trapping ? args.map(() => 0x7ffffff0) : args)) };
        },
      });
    }, call);
    await app.openFiles({ "versions.tf": versions("~> 5.50") });
    await page.evaluate(() => (window.trapping = true));
    await app.typeAtEnd("# during");
    await expect(app.verdict).toContainText("The resolver crashed");
    await page.evaluate(() => (window.trapping = false));
    await page.keyboard.type(" and after");
    await expect(app.verdict).toContainText("Passes");
    await expect(app.timeline).toContainText("hashicorp/aws");
    expect(await page.evaluate(() => window.instances.size)).toBeGreaterThan(1);
    await page.reload();
    await expect(app.editor).toContainText("# during and after");
  });
}
