// How long a user waits. Each run has a new browser context, and presses the button as soon as the page has loaded.

import { expect, test } from "@playwright/test";
import { PAGE } from "./app";

const RUNS = 5;
const LIMIT_MS = 2000;

test("the sample's first result", async ({ browser }) => {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(PAGE);
    const time = await page.evaluate(async () => {
      document.getElementById("sample")?.click();
      while (!document.querySelector<HTMLImageElement>("#previews img")?.naturalWidth) {
        await new Promise(requestAnimationFrame);
      }
      return performance.now();
    });
    times.push(Math.round(time));
    await page.close();
  }
  const median = times.toSorted((one, other) => one - other)[RUNS >> 1];
  console.log(`From opening the page: ${times.join(", ")} ms; the median is ${median ?? 0}`);
  expect(median).toBeLessThan(LIMIT_MS);
});
