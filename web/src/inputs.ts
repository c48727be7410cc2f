// The user's files, by the paths that the compiler reads them at.

import * as embedded from "embedded";
import { fromBase64 } from "./base64";
import type { Bytes, NamedBytes } from "./messages";
import { fileName } from "./paths";

export class Inputs {
  isSample = false;
  readonly given = new Map<string, Bytes>();
  /** For a path that a file names, the given file that is used in its place. */
  private readonly standIns = new Map<string, string>();
  /** Those that the last outcome asked for. */
  private missing: string[] = [];

  /** With the stand-ins. */
  files(): Map<string, Bytes> {
    const files = new Map(this.given);
    for (const [wanted, path] of this.standIns) {
      const bytes = this.given.get(path);
      if (bytes) files.set(wanted, bytes);
    }
    return files;
  }

  warnings(): string[] {
    return [...this.standIns].map(
      ([wanted, path]) =>
        `there is no ${wanted}, so ${path} is used; the command line needs it there`,
    );
  }

  clear() {
    this.given.clear();
    this.standIns.clear();
    this.missing = [];
    this.isSample = false;
  }

  openSample() {
    this.clear();
    for (const [path, contents] of embedded.sample) this.given.set(path, fromBase64(contents));
    this.isSample = true;
  }

  /** Gives the paths that start new work: none, if the files are changes, or what was asked for. */
  add(dropped: NamedBytes[]): string[] {
    if (this.isSample && dropped.some(({ path }) => !this.given.has(this.placeOf(path))))
      this.clear();
    const isAnswer = dropped.some(({ path }) => named(this.missing, path).length > 0);
    const placed = dropped.map(({ path, bytes }) => ({ path: this.placeOf(path), bytes }));
    const fresh = placed.map(({ path }) => path).filter((path) => !this.given.has(path));
    // A folder comes whole, so what it no longer has was deleted.
    const folders = new Set(dropped.map(({ path }) => topFolder(path)).filter(Boolean));
    for (const path of this.given.keys()) if (folders.has(topFolder(path))) this.given.delete(path);
    for (const { path, bytes } of placed) this.given.set(path, bytes);
    this.standIns.clear();
    return isAnswer ? [] : fresh;
  }

  /**
   * A map may name `../art/tiles.png`, though the user dropped `tiles.png` beside it. Finds such stand-ins, and tells
   * whether there are new ones.
   */
  supply(missing: string[]): boolean {
    const known = this.standIns.size;
    this.missing = missing;
    for (const wanted of missing) {
      const path = onlyOne(named([...this.given.keys()], wanted));
      if (path) this.standIns.set(wanted, path);
    }
    return this.standIns.size > known;
  }

  /** A file that comes without its folder is known by its name. */
  private placeOf(path: string): string {
    if (topFolder(path)) return path;
    return named(this.missing, path)[0] ?? onlyOne(named([...this.given.keys()], path)) ?? path;
  }
}

function topFolder(path: string) {
  return path.slice(0, path.indexOf("/") + 1);
}

function named(paths: string[], like: string) {
  return paths.filter((path) => fileName(path) === fileName(like));
}

/** Among several it would be a guess. */
function onlyOne(paths: string[]) {
  return paths.length === 1 ? paths[0] : undefined;
}
