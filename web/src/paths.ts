// What a file's name says about it.

export type Kind = "map" | "picture" | "sprites" | "scene" | "manifest";

/** The files that can be compiled, most likely first: a map brings pictures with it, and a manifest brings maps. */
const INPUTS: [RegExp, Kind][] = [
  [/(^|\/)tilecram\.toml$/i, "manifest"],
  [/\.(world|ldtk)$/i, "map"],
  [/\.(tmx|tmj|gbm|nss|nam|csv|tsv)$/i, "map"],
  [/\.(png|bmp|gif|ase|aseprite|chr|[12]bpp|scr|sc2|gbr)$/i, "picture"],
  [/\.(json|txt|map|bin)$/i, "map"],
  [/\.toml$/i, "manifest"],
];

export function kindOf(path: string): Kind | undefined {
  return INPUTS.find(([pattern]) => pattern.test(path))?.[1];
}

/** The one that the user most likely means. */
export function mainInput(paths: string[]): string | undefined {
  const byDepth = paths.toSorted((one, other) => one.split("/").length - other.split("/").length);
  return INPUTS.flatMap(([pattern]) => byDepth.filter((path) => pattern.test(path)))[0];
}

export function fileName(path: string) {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stem(path: string) {
  return fileName(path).replace(/(?<=.)\.[^.]*$/, "");
}

/** Such as `.git`, and editors' spare files. */
export function isHidden(path: string) {
  return path.split("/").some((name) => name.startsWith("."));
}
