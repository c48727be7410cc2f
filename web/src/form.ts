// The settings' controls. One with `data-flag` stands for the flag of that name, and `data-for` lists the kinds of
// input that it is shown for.

import type { Settings } from "./commands";
import { byId } from "./dom";
import type { Choices, Machine } from "./messages";
import { type Kind, kindOf, mainInput } from "./paths";

const form = byId("settings", HTMLFormElement);
const input = byId("input", HTMLSelectElement);
const kind = byId("kind", HTMLSelectElement);
const target = byId("target", HTMLSelectElement);
const screen = byId("screen", HTMLInputElement);
const org = byId("org", HTMLInputElement);
const more = byId("more", HTMLInputElement);

export class Form {
  private readonly machines: Machine[];
  /** The address follows the machine until the user types another. */
  private usualOrg = "";

  constructor({ machines, assemblers }: Choices, onChange: () => void) {
    this.machines = machines;
    target.append(...machines.map(({ title, name }) => new Option(title, name, name === "nes")));
    target.value = "nes";
    byId("asm", HTMLSelectElement).append(...assemblers.map((name) => new Option(name)));
    form.addEventListener("change", (event) => {
      if (event.target === input) this.choose(input.value);
      onChange();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      onChange();
    });
  }

  /** Lists the files that can be compiled, and chooses among `fresh` if any of those can. */
  offer(paths: string[], fresh: string[]) {
    const inputs = paths.filter(kindOf).sort();
    const earlier = inputs.find((path) => path === input.value);
    const chosen = mainInput(fresh) ?? earlier ?? mainInput(inputs);
    input.replaceChildren(...inputs.map((path) => new Option(path, path, false, path === chosen)));
    if (chosen && chosen !== earlier) this.choose(chosen);
    form.hidden = !chosen;
  }

  setScreen(size: string) {
    screen.value = size;
  }

  /** Shows the controls that apply, and reads them. Nothing, if no file can be compiled. */
  read(): Settings | undefined {
    const machine = this.machines.find(({ name }) => name === target.value);
    if (!machine || !input.value) return undefined;
    this.adapt(machine);
    const flags: Settings["flags"] = new Map();
    for (const control of form.querySelectorAll<HTMLInputElement>("[data-flag]")) {
      const value = control.type === "checkbox" ? control.checked : control.value.trim();
      if (value && control.dataset.flag && !control.closest("[hidden]")) {
        flags.set(control.dataset.flag, value);
      }
    }
    return { input: input.value, kind: kind.value as Kind, machine, flags, more: more.value };
  }

  private choose(path: string) {
    const likely = kindOf(path) ?? "map";
    // Whoever is converting sprites, or scenes, probably has more of them.
    const isSame = likely === "picture" && ["sprites", "scene"].includes(kind.value);
    if (!isSame) kind.value = likely;
  }

  private adapt(machine: Machine) {
    for (const part of form.querySelectorAll<HTMLElement>("[data-for]")) {
      const { needs, for: kinds = "" } = part.dataset;
      const lacks = needs === "demo" ? !machine.demo : needs === "decoders" && !machine.hasDecoders;
      part.hidden = lacks || !kinds.split(" ").includes(kind.value);
    }
    const usual = machine.org === null ? "" : `0x${machine.org.toString(16).toUpperCase()}`;
    if (org.value === this.usualOrg) org.value = usual;
    this.usualOrg = usual;
  }
}
