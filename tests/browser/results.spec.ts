import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { App, expect, linkTo, LOCK, lock, test, versions } from "./page";

const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8").trim();
const payloadOf = (link: string) => inflateSync(Buffer.from(link.split("#/share/1.")[1], "base64url")).toString();

test("a link is made on request, and carries the files and settings to another browser", async ({
  app,
  page,
  browser,
}) => {
  await app.open();
  await app.typeAtEnd("# für dich 🚀");
  await app.run("init -upgrade");
  await page.getByLabel("CLI", { exact: true }).selectOption("OpenTofu");
  expect(new URL(page.url()).hash).toBe("");
  const link = await app.shareLink();
  expect(await app.clipboard()).toBe(link);
  expect(JSON.parse(payloadOf(link)).snapshot).toMatch(/^\d{4}-\d\d-\d\d$/);

  const other = new App(await browser.newPage());
  await other.page.goto(`${link}).`);
  await expect(other.verdict).toContainText(await app.verdict.locator(".sentence").innerText());
  await expect(other.page.getByLabel("CLI", { exact: true })).toHaveValue("opentofu");
  expect(await other.files()).toEqual(await app.files());
  await other.page.close();
});

test("credentials reach no link, Markdown or draft, and the person is told", async ({ app, page }) => {
  await app.openFiles({
    "main.tf": `${versions("~> 5.50")}provider "aws" {\n  secret_key = "made-up-secret"\n}\n`,
    ".terraformrc": 'credentials "app.example.com" {\n  token = "made-up-token"\n}\n',
  });
  await app.typeAtEnd("# edited");
  await app.choose("Export", "Copy as Markdown");
  await expect(app.notice).toContainText("credentials");
  const markdown = await app.clipboard();
  const link = payloadOf(await app.shareLink());
  await expect(page.getByRole("dialog")).toContainText("Credentials were removed from main.tf and .terraformrc");
  const storage = await page.evaluate(() => JSON.stringify([localStorage, history.state]));
  for (const text of [markdown, link, storage]) {
    expect(text).toContain("~> 5.50");
    expect(text).not.toContain("made-up");
  }
  expect((await app.files())["main.tf"]).toContain("made-up-secret");
  await page.reload();
  await expect(app.notice).toContainText("Credentials are never saved");
});

test("a link of format 1 opens, and can show the answer of its day", async ({ app }) => {
  await app.open(sample("link-1.txt"));
  await expect(app.editor).toContainText("Größe");
  await expect(app.verdict).toContainText("Fails");
  await expect(app.notice).toContainText("snapshot of 2025-06-01");
  await app.button("Show the original answer").click();
  await expect(app.verdict).toContainText(/Passes.*As of 2025-06-01/s);
});

const whole = linkTo({ "versions.tf": versions("~> 5.50") });
const packed = (text: string | Buffer) => `#/share/1.${deflateSync(text).toString("base64url")}`;
for (const [what, fragment, message] of [
  ["cut in half", () => whole.slice(0, 100), "cut off"],
  ["without its last characters", () => whole.slice(0, -4), "cut off"],
  ["with nothing left", () => "#/share/", "cut off"],
  ["of something else", () => packed('{"workspace":{"files":[1],"options":{}}}'), "damaged"],
  ["of a later format", () => "#/share/2.abc", "newer release"],
  ["that unpacks past the limit", () => packed(Buffer.alloc(200 * 2 ** 20, " ")), "more than the limit of 32 MB"],
] as const) {
  test(`a link ${what} gets a message, and a page that works`, async ({ app }) => {
    await app.open(fragment());
    await expect(app.notice).toContainText(message);
    await expect(app.verdict).toContainText("Passes");
  });
}

test("a link with settings that make no sense names them, and they can be put right", async ({ app, page }) => {
  await app.openFiles({ "versions.tf": versions("~> 5.50") }, { cli: "pulumi@3" });
  await expect(app.verdict).toContainText("pulumi is not a known CLI");
  await page.getByLabel("CLI", { exact: true }).selectOption("OpenTofu");
  await expect(app.verdict).toContainText("Passes");
});

test("the answer is copied as Markdown", async ({ app }) => {
  await app.open("#/example/conflict");
  await app.choose("Export", "Copy as Markdown");
  await expect(app.notice).toContainText("Copied");
  const markdown = await app.clipboard();
  expect(markdown).toMatch(/^\| `hashicorp\/aws` \| `~> 5\.60` \(main\.tf:\d+\)/m);
  expect(markdown).toMatch(/### Repairs.*```diff\n@@ main\.tf:\d+ @@\n- .*">= 20\.0"\n\+ .*"~> 20\.37"/s);
});

test("the timeline and the edited files are downloaded", async ({ app }) => {
  await app.openFiles({ "versions.tf": versions("~> 5.50"), [LOCK]: lock("5.50.0", "~> 5.50") });
  await app.typeAtEnd("# edited");
  expect(readFileSync(await app.download("Download the timeline"), "utf8")).toMatch(/<svg.*hashicorp\/aws.*<\/svg>/s);
  const archive = Object.entries(unzipSync(readFileSync(await app.download("Download the files"))));
  expect(Object.fromEntries(archive.map(([path, bytes]) => [path, strFromU8(bytes)]))).toEqual(await app.files());
});
