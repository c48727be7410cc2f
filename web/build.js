// Puts the page, its scripts, the compiler and the sample in one file, dist/index.html. `scripts/web` runs this.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MAX_GZIPPED_BYTES = 3_000_000;
const SAMPLE = "examples/sample";
const REPORT_STYLE = "../crates/tilecram-core/src/report/templates/style.css";

async function bundle(entry, plugins = []) {
  const options = { bundle: true, minify: true, write: false, target: "es2023", plugins };
  // The xz decoder asks Node.js for streams, which it uses only where there are none of the browser's.
  const alias = { "stream/web": "data:text/javascript," };
  return (await build({ entryPoints: [entry], alias, ...options })).outputFiles[0].text;
}

/** With gzip, which the browser could unpack by itself, the compiler would be almost half as large again. */
function xz(path) {
  return execFileSync("xz", ["--stdout", "--check=crc32", path], { maxBuffer: Infinity });
}

/** Makes the module that `src/embedded.d.ts` describes. */
function embed(values) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^embedded$/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /./, namespace: "embedded" }, () => ({
      contents: JSON.stringify(values),
      loader: "json",
    }));
  };
  return { name: "embedded", setup };
}

/** The report's style opens with its colours, as far as the first blank line. */
function reportColours() {
  const [colours] = readFileSync(REPORT_STYLE, "utf8").split("\n\n");
  if (!/prefers-color-scheme/.test(colours))
    throw new Error(`${REPORT_STYLE} has no colours first`);
  return colours;
}

const sample = readdirSync(`../${SAMPLE}`).map((name) => `${SAMPLE}/${name}`);
const script = await bundle("src/main.ts", [
  embed({
    compiler: xz(process.argv[2]).toString("base64"),
    worker: await bundle("src/worker.ts"),
    sample: sample.map((path) => [path, readFileSync(`../${path}`, "base64")]),
  }),
]);
// The browser itself then sees to it that nothing is fetched or sent, and that no other script runs.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "style-src 'unsafe-inline'",
  "img-src blob: data:",
  "worker-src blob:",
  "form-action 'none'",
];
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
  style: `<style>${reportColours()}\n${await bundle("src/style.css")}</style>`,
  script: `<script>${script}</script>`,
};
const page = readFileSync("src/index.html", "utf8").replace(
  /<!-- (\w+) -->/g,
  (_, name) => parts[name],
);
const gzipped = gzipSync(page, { level: 9 }).length;
if (gzipped > MAX_GZIPPED_BYTES) {
  throw new Error(`the page is ${gzipped} bytes gzipped, and the limit is ${MAX_GZIPPED_BYTES}`);
}
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`web/dist/index.html: ${Buffer.byteLength(page)} bytes, ${gzipped} gzipped`);
