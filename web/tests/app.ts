// The built page, opened from the disk as a user would, and the program to compare it with.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Page, test as base, expect } from "@playwright/test";
import { unzipSync } from "fflate";

const REPOSITORY = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.TILECRAM ?? join(REPOSITORY, "target/debug/tilecram");
export const PAGE = pathToFileURL(join(REPOSITORY, "web/dist/index.html")).href;

export class App {
  constructor(
    readonly page: Page,
    /** A scratch folder, with a copy of `examples`. */
    readonly folder: string,
  ) {}

  path(name: string) {
    return join(this.folder, name);
  }

  shell(line: string) {
    const env = { ...process.env, PATH: [dirname(PROGRAM), process.env.PATH].join(delimiter) };
    return execFileSync("sh", ["-c", line], { cwd: this.folder, env, stdio: "pipe" }).toString();
  }

  field(label: string) {
    return this.page
      .locator("label", { hasText: new RegExp(`^\\s*${label}`) })
      .locator("input, select");
  }

  button(name: string) {
    return this.page.getByRole("button", { name });
  }

  async type(label: string, text: string) {
    await this.field(label).fill(text);
    await this.field(label).press("Tab");
  }

  /** Does something that starts a search, and waits until the page has begun it. */
  async starting(action: () => Promise<unknown>) {
    await this.page.evaluate(() => delete document.body.dataset.state);
    await action();
    await expect(this.page.locator("body")).toHaveAttribute("data-state");
  }

  async openSample() {
    await this.starting(() => this.button("Open the sample").click());
  }

  /** Without their folders, as a browser gives them. They are copied to where the command line will look. */
  async choose(...names: string[]) {
    for (const name of names.filter((name) => name.includes("/"))) {
      cpSync(this.path(name), this.path(basename(name)));
    }
    const paths = names.map((name) => this.path(name));
    await this.starting(() => this.page.locator("#files-picker").setInputFiles(paths));
  }

  /** Files or folders, as from a file manager. */
  async drop(...names: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: names.map((name) => this.path(name)), dragOperationsMask: 1 };
    await this.starting(async () => {
      for (const type of ["dragEnter", "dragOver", "drop"] as const) {
        await session.send("Input.dispatchDragEvent", { type, x: 200, y: 30, data });
      }
    });
  }

  async reaches(state: "draft" | "done" | "failed" | "cancelled") {
    const body = this.page.locator("body");
    await expect(body).toHaveAttribute("data-state", new RegExp(`${state}|done|failed`));
    const error = await this.page.locator("#error").textContent();
    expect(await body.getAttribute("data-state"), error ?? "").toBe(state);
  }

  async download(name: string) {
    const waiting = this.page.waitForEvent("download");
    await this.page.locator(`a[download="${name}"]`).click();
    return readFileSync(await (await waiting).path());
  }

  /** Runs the command line that the page shows, and compares every file. Gives their paths. */
  async matchesProgram() {
    this.shell(await this.page.locator("#command").innerText());
    const files = Object.entries(unzipSync(await this.download("all.zip")));
    for (const [path, bytes] of files) {
      expect(readFileSync(this.path(path)).equals(bytes), `${path} is the program's`).toBe(true);
    }
    return files.map(([path]) => path);
  }
}

/** Every test also fails if the page throws, breaks its own policy or asks the network for anything. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, use, about) => {
    const [folder, faults] = [about.outputPath("files"), [] as string[]];
    mkdirSync(folder, { recursive: true });
    cpSync(join(REPOSITORY, "examples"), join(folder, "examples"), {
      recursive: true,
      filter: (path) => basename(path) !== "build",
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const isPage = request.isNavigationRequest() && request.frame() === page.mainFrame();
      if (!isPage && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await page.goto(PAGE);
    await expect(page.locator("body")).toHaveAttribute("data-state", "idle");
    await use(new App(page, folder));
    expect(faults).toEqual([]);
  },
});
