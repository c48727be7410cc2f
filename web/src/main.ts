// Joins the user's actions to the search.

import { choices } from "./compiler";
import { byId, element, fill } from "./dom";
import * as dropping from "./dropping";
import { Form } from "./form";
import { Inputs } from "./inputs";
import type { NamedBytes } from "./messages";
import * as result from "./result";
import { cancel, fail, search, setState } from "./search";

const SAMPLE_SCREEN = "16x12";

const inputs = new Inputs();
const ready = choices().then((found) => new Form(found, run));

/** The compiler may still be loading when the user acts. */
function withForm(action: (form: Form) => void | Promise<void>) {
  ready.then(action).catch(fail);
}

function listFiles() {
  const paths = [...inputs.given.keys()].sort();
  byId("count", HTMLElement).textContent = paths.length === 1 ? "1 file" : `${paths.length} files`;
  fill("files", ...paths.map((path) => element("li", {}, path)));
}

function run() {
  withForm(async (form) => {
    const settings = form.read();
    if (settings) {
      await search(settings, inputs);
    } else if (inputs.given.size) {
      fail("none of these files is a map, a picture or a manifest; add one that is");
    } else {
      setState("idle", "");
      result.clear();
    }
  });
}

/** `change` gives the paths that start new work. */
function changeInputs(change: () => string[]) {
  withForm((form) => {
    const wasSample = inputs.isSample;
    const fresh = change();
    if (inputs.isSample !== wasSample) form.setScreen(inputs.isSample ? SAMPLE_SCREEN : "");
    form.offer([...inputs.given.keys()], fresh);
    listFiles();
    run();
  });
}

function add(reading: Promise<NamedBytes[]>) {
  reading.then((files) => {
    changeInputs(() => inputs.add(files));
  }, fail);
}

function onClick(id: string, action: () => void) {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}

for (const name of ["files", "folder"]) {
  const picker = byId(`${name}-picker`, HTMLInputElement);
  onClick(`choose-${name}`, () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    add(dropping.chosen(picker.files));
    // Or choosing the same file again, after editing it, would not count as a change.
    picker.value = "";
  });
}
onClick("choose-missing", () => {
  byId("files-picker", HTMLInputElement).click();
});
onClick("sample", () => {
  changeInputs(() => {
    inputs.openSample();
    return [...inputs.given.keys()];
  });
});
onClick("forget", () => {
  byId("choose-files", HTMLButtonElement).focus();
  changeInputs(() => {
    inputs.clear();
    return [];
  });
});
onClick("stop", () => {
  if (!cancel()) run();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") cancel();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  add(dropping.dropped(event.dataTransfer));
});
// A frame takes the drops that land on it, so while files are being dragged the report stands aside.
addEventListener("dragenter", () => {
  document.body.classList.add("dragging");
});
for (const ending of ["drop", "pointermove"]) {
  addEventListener(ending, () => {
    document.body.classList.remove("dragging");
  });
}
run();
