// Files that are missing, changed, wrong, or awkwardly named.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { PAGE, test } from "./app";
import { RAINBOW, bmp } from "./bmp";

const ROOM = `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="art/tiles.tsx"/>
 <layer name="ground" width="2" height="2"><data encoding="csv">2,3,4,2</data></layer>
</map>`;

test("a missing tileset is asked for by name, and then its picture", async ({ app, page }) => {
  writeFileSync(app.path("room.tmx"), ROOM);
  await app.choose("room.tmx");
  await expect(page.locator("#missing li")).toHaveText(["art/tiles.tsx"]);
  await app.drop("examples/sample/tiles.tsx");
  await expect(page.locator("#missing li")).toHaveText(["art/tiles.png"]);
  await app.drop("examples/sample/tiles.png");
  await app.reaches("done");
  await expect(page.getByText("These files are missing")).toBeHidden();
  cpSync(app.path("examples/sample"), app.path("art"), { recursive: true });
  expect(await app.matchesProgram()).toContain("out/room.nes");
});

test("tilesets are found without their folder, and can be changed", async ({ app, page }) => {
  writeFileSync(app.path("room.tmx"), ROOM);
  await app.choose("room.tmx", "examples/sample/tiles.tsx", "examples/sample/tiles.png");
  await app.reaches("done");
  await expect(page.getByText("These files are missing")).toBeHidden();
  await expect(page.locator("#warnings")).toContainText("no art/tiles.png, so tiles.png is used");
  const before = await app.download("room.nes");
  await app.drop("examples/platformer/tiles.png");
  await app.reaches("done");
  await expect(app.field("File")).toHaveValue("room.tmx");
  expect((await app.download("room.nes")).equals(before)).toBe(false);
});

test("served by a host, to a browser with no file handles, a folder is read", async ({
  app,
  page,
}) => {
  const server = createServer((_, response) => response.end(readFileSync(new URL(PAGE))));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  await page.addInitScript("delete DataTransferItem.prototype.getAsFileSystemHandle");
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  server.close();
  await expect(page.locator("body")).toHaveAttribute("data-state", "idle");
  cpSync(app.path("examples/sample"), app.path("game/art"), { recursive: true });
  writeFileSync(app.path("game/.spare.tmx"), ROOM);
  writeFileSync(app.path("game/room.tmx"), ROOM);
  await app.drop("game");
  await app.reaches("done");
  await expect(page.locator("#count")).toHaveText("7 files");
  expect(await app.matchesProgram()).toContain("out/room.nes");
});

test("a folder that is dropped again loses the files that were deleted", async ({ app, page }) => {
  mkdirSync(app.path("maps"));
  for (const name of ["a", "b"]) writeFileSync(app.path(`maps/${name}.csv`), "1,2\n3,4\n");
  await app.drop("maps");
  await expect(page.locator("#files li")).toHaveText(["maps/a.csv", "maps/b.csv"]);
  rmSync(app.path("maps/a.csv"));
  await app.drop("maps");
  await expect(page.locator("#files li")).toHaveText(["maps/b.csv"]);
  await expect(app.field("File")).toHaveValue("maps/b.csv");
});

test("a changed file runs again with the settings kept", async ({ app, page }) => {
  mkdirSync(app.path("maps"));
  writeFileSync(app.path("maps/level.csv"), "1,1,2,2\n1,1,2,3\n");
  await app.starting(() => page.locator("#folder-picker").setInputFiles(app.path("maps")));
  await app.field("Machine").selectOption("gb");
  await app.starting(() => app.type("Screen, in cells", "2x2"));
  await app.reaches("done");
  await expect(page.locator("#summary")).toContainText("2 screens of 2x2");
  const command = await page.locator("#command").innerText();

  writeFileSync(app.path("maps/level.csv"), "1,1,2,2,5,6\n1,1,2,3,7,8\n");
  await app.drop("maps/level.csv");
  await app.reaches("done");
  await expect(page.locator("#summary")).toContainText("3 screens of 2x2");
  await expect(page.locator("#command")).toHaveText(command);
  expect(await app.matchesProgram()).toContain("out/level.gb");
});

test("an error about a picture is marked on it, and leaves no download", async ({ app, page }) => {
  writeFileSync(
    app.path("title.bmp"),
    bmp(() => 0x0000ff),
  );
  await app.choose("title.bmp");
  await app.reaches("done");
  writeFileSync(app.path("title.bmp"), RAINBOW);
  await app.choose("title.bmp");
  await app.reaches("failed");
  const [error, command] = await Promise.all(
    ["#error", "#command"].map((id) => page.innerText(id)),
  );
  expect(() => app.shell(command ?? "")).toThrow(error);
  const width = readFileSync(app.path("out/title.errors.png")).readUInt32BE(16);
  await expect(page.locator("#marks img")).toHaveJSProperty("naturalWidth", width);
  await expect(page.locator("a[download], iframe")).toHaveCount(0);

  await app.starting(() => app.field("Change pixels").check());
  await app.reaches("done");
  await expect(page.locator("#error")).toBeHidden();
});

test("bad files, settings and manifests are explained", async ({ app, page }) => {
  const fails = async (action: () => Promise<unknown>, message: string | RegExp) => {
    await app.starting(action);
    await app.reaches("failed");
    await expect(page.locator("#error")).toContainText(message);
  };
  writeFileSync(app.path("notes.doc"), "notes");
  await fails(() => app.choose("notes.doc"), "none of these files is a map");
  writeFileSync(app.path("cut.tmx"), ROOM.slice(0, 100));
  await fails(() => app.choose("cut.tmx"), "cut.tmx");
  writeFileSync(app.path("level.csv"), "1,2\n3,4\n");
  await app.choose("level.csv");
  await fails(() => app.type("Cycles", "soon"), /'soon'.*--max-cycles/);
  await fails(() => app.type("Cycles", "1"), "cycles");
  await fails(() => app.type("More flags", "--layer 'open"), "is not closed");
  await app.type("More flags", "");
  writeFileSync(
    app.path("tilecram.toml"),
    'version = 1\ntarget = "nes"\n[map.a]\ninput = "lost.tmx"\n',
  );
  await fails(() => app.choose("tilecram.toml"), "tilecram.toml:3");
  await expect(page.locator("#missing li")).toHaveText(["lost.tmx"]);
});

test("names from users' files stay text", async ({ app, page }) => {
  const [name, markup] = ["-<img src=x onerror=alert(1)> it's $HOME", "<b id=planted>.tsx"];
  const room = ROOM.replace("art/tiles.tsx", markup.replace("<", "&lt;"));
  writeFileSync(app.path(`${name}.tmx`), room);
  await app.choose(`${name}.tmx`);
  await app.reaches("done");
  await expect(page.locator("#files li")).toHaveText([`${name}.tmx`]);
  await expect(page.locator("#missing li")).toHaveText([markup]);
  await expect(page.locator("#planted, img[src=x]")).toHaveCount(0);
  await expect(page.frameLocator("iframe").locator("h1")).toHaveText(name);
  expect(await app.matchesProgram()).toContain(`out/${name}.asm`);
});
