import { AWS, test } from "./host";
import { expect, versions } from "./page";

const PLAYGROUND = `<pinsight-playground><pre>${versions("~> 5.50")}</pre></pinsight-playground>`;

test("scrolling through twenty embeds", async ({ host, page }) => {
  await host.open(host.script + (AWS.repeat(3) + PLAYGROUND).repeat(5));
  await expect(page.locator(".cm-editor").first()).toBeVisible();
  for (const pass of ["as they load", "once loaded"]) {
    const frames = await page.evaluate(async () => {
      const times = [];
      scrollTo(0, 0);
      for (let last = await new Promise(requestAnimationFrame); scrollY + innerHeight < document.body.offsetHeight;) {
        scrollBy(0, 20);
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times.toSorted((a, b) => a - b);
    });
    const at = (share: number) => frames[Math.floor(share * (frames.length - 1))].toFixed(1);
    console.log(`${pass}: frames of ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`);
  }
});
