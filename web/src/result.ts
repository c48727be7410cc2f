// Shows an outcome. The report is the compiler's own page, in a frame.

import { zipSync } from "fflate";
import { byId, element, fill } from "./dom";
import type { Bytes, Command, NamedBytes, Outcome } from "./messages";
import { fileName } from "./paths";
import { quoted } from "./words";

const MOST_PICTURES = 24;
const NOTHING = { error: null, text: "", warnings: [], files: [], pictures: [], missing: [] };

let addresses: string[] = [];

export function clear() {
  show(NOTHING);
}

export function showError(error: string) {
  show({ ...NOTHING, error });
}

export function show(outcome: Outcome, command?: Command) {
  const { error, text, warnings, files, pictures, missing } = outcome;
  for (const earlier of addresses) URL.revokeObjectURL(earlier);
  addresses = [];
  // No command gives a manifest's draft, so there is nothing to take away from one.
  const isRepeatable = command && !(command.isDraft && command.words[0] === "build");
  const side = pictures.length > 1 ? 320 : 640;
  const figures = pictures.slice(0, MOST_PICTURES).map((picture) => figure(picture, side));
  fill("error", ...(error ? [error] : []));
  fill("missing", ...missing.map((path) => element("li", {}, path)));
  fill("warnings", ...warnings.map((warning) => element("li", {}, warning)));
  fill("marks", ...(error ? figures : []));
  fill("previews", ...(error ? [] : figures));
  fill("summary", ...(text ? [text] : []));
  fill("downloads", ...(isRepeatable && files.length ? downloads(files) : []));
  fill("command", ...(isRepeatable ? commandLine(command) : []));
  const report = files.find(({ path }) => path.endsWith(".html"));
  fill("report", ...(report ? [frame(report.bytes)] : []));
  setCurrent(true);
}

/** What belongs to earlier files or settings stays in place until its successor comes, but cannot be used. */
export function setCurrent(isCurrent: boolean) {
  byId("result", HTMLElement).inert = !isCurrent;
}

function address(bytes: Bytes, type: string) {
  const made = URL.createObjectURL(new Blob([bytes], { type }));
  addresses.push(made);
  return made;
}

/** It is enlarged to at most `side` pixels. */
function figure({ path, bytes }: NamedBytes, side: number) {
  const alt = fileName(path).replace(/\.png$/, "");
  const image = element("img", { src: address(bytes, "image/png"), alt });
  image.onload = () => {
    // Whole multiples keep the pixels square.
    const scale = Math.floor(side / Math.max(image.naturalWidth, image.naturalHeight));
    image.width = Math.max(scale, 1) * image.naturalWidth;
  };
  return image;
}

/** A line breaks between its words, and not after a hyphen. */
function commandLine({ words }: Command) {
  return ["tilecram", ...words.flatMap((word) => [" ", element("span", {}, quoted(word))])];
}

function downloads(files: NamedBytes[]) {
  const link = ({ path, bytes }: NamedBytes) => {
    const [href, download] = [address(bytes, "application/octet-stream"), fileName(path)];
    const size = element("small", {}, `${bytes.length.toLocaleString("en")} bytes`);
    return element("li", {}, element("a", { href, download }, download, " ", size));
  };
  // An archive that led out of its own folder would be refused, or worse, obeyed.
  const inside = (path: string) => path.split("/").filter((name) => !/^\.{0,2}$/.test(name));
  const entries = files.map(({ path, bytes }) => [inside(path).join("/"), bytes] as const);
  const all = zipSync(Object.fromEntries(entries), { level: 0 });
  return [...files, { path: "all.zip", bytes: all }].map(link);
}

function frame(page: Bytes) {
  const made = element("iframe", { title: "Report" });
  // Whoever is reading a draft's report keeps their place when the next one comes.
  made.style.height = document.querySelector("iframe")?.style.height ?? "";
  // The report may run no script. Sharing our origin lets us make the frame as tall as it is.
  made.sandbox.add("allow-same-origin");
  // Without a base of its own, its links to its sections would lead to this page.
  made.srcdoc = new TextDecoder()
    .decode(page)
    .replace("<head>", '<head><base href="about:srcdoc">');
  made.onload = () => {
    const root = made.contentDocument?.documentElement;
    if (!root) return;
    root.addEventListener("dragenter", () => dispatchEvent(new Event("dragenter")));
    new ResizeObserver(() => {
      made.style.height = `${root.offsetHeight + 1}px`;
    }).observe(root);
  };
  return made;
}
