// The downloads are the bytes that the command line on the page gives.

import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "./app";
import { RAINBOW } from "./bmp";

test("the sample gives its source, binary, demo and report", async ({ app, page }) => {
  await app.openSample();
  await app.reaches("done");
  const paths = await app.matchesProgram();
  expect(paths.sort()).toEqual(["asm", "bin", "html", "nes"].map((end) => `out/world.${end}`));
  for (const name of ["world.asm", "world.bin", "world.nes"]) {
    expect(await app.download(name)).toEqual(readFileSync(app.path(`out/${name}`)));
  }
  await expect(page.frameLocator("iframe").locator("h1")).toHaveText("world");
  await expect(page.getByAltText("screen 0")).toHaveJSProperty("naturalWidth", 256);
});

test("a map is drawn for another machine, within a budget", async ({ app, page }) => {
  await app.choose(
    ...["levels.tmx", "tiles.tsx", "tiles.png"].map((it) => `examples/platformer/${it}`),
  );
  await app.field("Machine").selectOption("zx");
  await app.field("Effort").selectOption("1");
  await app.type("Screen, in cells", "16x12");
  await app.starting(() => app.type("Cycles", "20000"));
  await app.reaches("done");
  await expect(page.locator("#command")).toContainText(/--target zx .*--max-cycles 20000/);
  expect(await app.matchesProgram()).toContain("out/levels.tap");
});

test("a picture is shown in the machine's colours", async ({ app, page }) => {
  await app.choose("examples/sample/tiles.png");
  await app.field("Effort").selectOption("1");
  await app.starting(() => app.field("Add routines that draw it").check());
  await app.reaches("done");
  expect(await app.matchesProgram()).toContain("out/tiles.nes");
  app.shell("tilecram gfx --reverse out/tiles --machine-colours -o shown.png");
  const pixels = (source: string) =>
    page.evaluate(async (source) => {
      const image = Object.assign(new Image(), { src: source });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      return context?.getImageData(0, 0, image.width, image.height).data.join();
    }, source);
  const shown = await pixels((await page.locator("#previews img").getAttribute("src")) ?? "");
  const file = (name: string) => `data:image/png;base64,${readFileSync(app.path(name), "base64")}`;
  expect(shown === (await pixels(file("shown.png")))).toBe(true);
});

test("a picture that must lose colours", async ({ app }) => {
  writeFileSync(app.path("photo.bmp"), RAINBOW);
  await app.choose("photo.bmp");
  await app.field("Machine").selectOption("gbc");
  await app.field("Make a demo ROM").uncheck();
  await app.field("Change pixels").check();
  await app.starting(() => app.type("More flags", "--max-palettes 2 --dither ordered"));
  await app.reaches("done");
  expect(await app.matchesProgram()).toContain("out/photo.tiles");
});

test("a larger machine gets a map's decoder in C", async ({ app }) => {
  writeFileSync(app.path("level.csv"), "1,1,2,2\n1,1,2,3\n");
  await app.choose("level.csv");
  await app.starting(() => app.field("Machine").selectOption("gba"));
  await app.reaches("done");
  expect(await app.matchesProgram()).toEqual(["out/level.c", "out/level.h"]);
});

test("sprites", async ({ app }) => {
  await app.choose("examples/sample/hero.png");
  await app.field("Treat as").selectOption("sprites");
  await app.type("Frame, in pixels", "16x16");
  await app.starting(() => app.type("More flags", "--mirror --tag 'walk=1-2@4'"));
  await app.reaches("done");
  expect(await app.matchesProgram()).toEqual(
    expect.arrayContaining(["out/hero.meta", "out/hero.nes"]),
  );
});

test("a scene", async ({ app }) => {
  await app.choose("examples/games/cutscene/title.gif");
  await app.field("Treat as").selectOption("scene");
  await app.field("Effort").selectOption("1");
  await app.starting(() => app.field("Machine").selectOption("gbc"));
  await app.reaches("done");
  expect(await app.matchesProgram()).toContain("out/title.gbc");
});

test("a dropped folder's manifest is built, lock and all", async ({ app, page }) => {
  app.shell("tilecram init game --target gb");
  await app.drop("game");
  await app.reaches("done");
  await expect(page.locator("#command")).toHaveText("tilecram build game/tilecram.toml");
  expect(await app.matchesProgram()).toEqual(
    expect.arrayContaining([
      "game/tilecram.lock",
      "game/build/bank1.asm",
      "game/build/rooms-demo.gb",
    ]),
  );
  const report = page.frameLocator("iframe");
  await expect(report.locator("h1")).toHaveText("Sample game");
  await report.locator("a[href^='#asset']").last().click();
  await expect(report.locator("section:target")).toBeInViewport({ timeout: 10_000 });
});
