import { test } from "./page";
import { largeProject } from "./projects";

/** From each key's going down to the end of its frame's layout and paint, less the idle wait for that frame. */
function timeKeystrokes() {
  window.times = [];
  addEventListener(
    "keydown",
    () => {
      const start = performance.now();
      let handled: number | undefined;
      // Input and frames go ahead of these tasks, so one runs when the work before it is done.
      scheduler.postTask(() => (handled = performance.now()));
      requestAnimationFrame(() => {
        const idle = handled === undefined ? 0 : performance.now() - handled;
        scheduler.postTask(() => window.times.push(performance.now() - start - idle), { priority: "user-blocking" });
      });
    },
    { capture: true },
  );
}

test("keystroke to repaint", async ({ app, page }) => {
  const files = largeProject(1);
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
