// Waiting, cancelling, and other ways to use the page than a mouse on a bright, wide screen.

import { expect } from "@playwright/test";
import { test } from "./app";

test("a search shows progress, and cancelling keeps its first result", async ({ app, page }) => {
  await app.openSample();
  await app.starting(() => app.field("Effort").selectOption("5"));
  await app.reaches("draft");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value");
  await app.button("Cancel").click();
  await app.reaches("cancelled");
  await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(0);
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page.locator("#command")).toContainText("--effort 1");
  expect(await app.matchesProgram()).toContain("out/world.nes");

  await app.button("Run again").click();
  await app.reaches("draft");
  await page.keyboard.press("Escape");
  await app.reaches("cancelled");
});

test("the keyboard alone gets from the sample to a download", async ({ app, page }) => {
  const tabTo = async (selector: string) => {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      if (await page.locator(`${selector}:focus`).count()) return;
    }
    throw new Error(`Tab does not reach ${selector}`);
  };
  await tabTo("#sample");
  await app.starting(() => page.keyboard.press("Enter"));
  await tabTo("#target");
  await page.keyboard.press("ArrowDown");
  await tabTo("[data-flag=effort]");
  await app.starting(() => page.keyboard.press("Home"));
  await app.reaches("done");
  await tabTo("a[download='world.gb']");
  const waiting = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  expect((await waiting).suggestedFilename()).toBe("world.gb");
});

test.describe("on a phone in dark mode", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  });

  test("all of it fits, light on dark", async ({ app, page }) => {
    await app.button("Open the sample").tap();
    await app.starting(() => app.field("Effort").selectOption("1"));
    await app.reaches("done");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const [paper, ink] = await page.evaluate(() => {
      const { backgroundColor, color } = getComputedStyle(document.body);
      return [backgroundColor, color].map((colour) => Number(/\d+/.exec(colour)?.[0]));
    });
    expect(paper).toBeLessThan(64);
    expect(ink).toBeGreaterThan(192);
    // The report has no scroll bar of its own to fight the page's.
    const report = page.frameLocator("iframe").locator("html");
    const unseen = () => report.evaluate((root) => root.scrollHeight - root.clientHeight);
    await expect.poll(unseen, { timeout: 10_000 }).toBe(0);
  });
});
