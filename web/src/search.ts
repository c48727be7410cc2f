// Runs the drafts and then the real command, and says how far they are.

import { type Settings, commands } from "./commands";
import { compile } from "./compiler";
import { byId } from "./dom";
import type { Inputs } from "./inputs";
import type { Command, Progress } from "./messages";
import * as result from "./result";

export type State = "idle" | "starting" | "draft" | "done" | "failed" | "cancelled";

const bar = byId("progress", HTMLProgressElement);
const stop = byId("stop", HTMLButtonElement);
let running: AbortController | undefined;

/** Ends any search that is under way. */
export function setState(state: State, message: string) {
  if (state !== "draft") running?.abort();
  const isBusy = state === "starting" || state === "draft";
  document.body.dataset.state = state;
  byId("status", HTMLElement).textContent = message;
  bar.hidden = !isBusy;
  // It is one button throughout, so that it keeps the keyboard's focus.
  stop.hidden = state === "idle";
  stop.textContent = isBusy ? "Cancel" : "Run again";
}

export function fail(error: unknown) {
  setState("failed", "It did not work.");
  result.showError(error instanceof Error ? error.message : String(error));
}

/** Tells whether there was anything to cancel. */
export function cancel(): boolean {
  const { state } = document.body.dataset;
  if (state !== "starting" && state !== "draft") return false;
  if (state === "starting") result.clear();
  setState("cancelled", state === "draft" ? "Cancelled. This is the best so far." : "Cancelled.");
  return true;
}

export async function search(settings: Settings, inputs: Inputs) {
  setState("starting", "Working…");
  result.setCurrent(false);
  const { signal } = (running = new AbortController());
  const run = async (command: Command) => {
    for (;;) {
      bar.removeAttribute("value");
      const outcome = await compile(command, inputs.files(), signal, showProgress).catch(explain);
      if (!inputs.supply(outcome.missing)) return outcome;
    }
  };
  try {
    for (const command of commands(settings)) {
      const outcome = await run(command);
      // A draft may miss a budget that the real search meets.
      if (command.isDraft && outcome.error) continue;
      result.show({ ...outcome, warnings: [...inputs.warnings(), ...outcome.warnings] }, command);
      if (command.isDraft) setState("draft", "This is a first result. Looking for a smaller one…");
      else if (outcome.error) setState("failed", "It did not work.");
      else setState("done", "Done.");
    }
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

function showProgress({ done, total }: Progress) {
  bar.value = done / Math.max(total, 1);
}

function explain(crash: unknown): never {
  throw new Error(
    `the compiler stopped (${String(crash)}). Either the browser gave it too little memory, ` +
      "or this is a bug in tilecram; the installed program may do better",
  );
}
