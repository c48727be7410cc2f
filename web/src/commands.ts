// The settings as command lines. The compiler is given the very words that the page shows.

import type { Command, Machine } from "./messages";
import { type Kind, stem } from "./paths";
import { split } from "./words";

export interface Settings {
  input: string;
  kind: Kind;
  machine: Machine;
  /** By the name of its flag: each value that was given, or `true` for a switch that is on. */
  flags: Map<string, string | true>;
  /** As typed. */
  more: string;
}

const COMMANDS = { map: "map", picture: "gfx", sprites: "gfx", scene: "scene" };

/** Quick drafts, and last the command that the user asked for. */
export function commands(settings: Settings): Command[] {
  const { kind, flags } = settings;
  // A map whose decoder is in C has no report.
  const hasReport = kind !== "map" || settings.machine.hasDecoders;
  const asked = { words: words(settings, hasReport), isDraft: false };
  if (kind === "manifest") return [{ ...asked, isDraft: true }, asked];
  const draft = (changes: Record<string, string>, hasReport: boolean) => ({
    words: words(
      { ...settings, flags: new Map([...flags, ...Object.entries(changes)]) },
      hasReport,
    ),
    isDraft: true,
  });
  const searches = kind === "map" || kind === "scene" || flags.has("draw");
  return [
    // The first does without a report, to be on the screen sooner.
    ...(kind === "map" ? [draft({ effort: "1", codec: "zx0" }, false)] : []),
    ...(searches && flags.get("effort") !== "1" ? [draft({ effort: "1" }, hasReport)] : []),
    asked,
  ];
}

function words({ input, kind, machine, flags, more }: Settings, hasReport: boolean): string[] {
  const path = input.startsWith("-") ? `./${input}` : input;
  if (kind === "manifest") return ["build", path];
  const prefix = `out/${stem(input)}`;
  const stated = [...flags].flatMap(([name, value]) => {
    if (name === "demo") return machine.demo ? ["--demo", `${prefix}.${machine.demo}`] : [];
    return value === true ? [`--${name}`] : [`--${name}`, value];
  });
  return [
    ...[COMMANDS[kind], path, "--target", machine.name],
    ...(kind === "sprites" && !flags.has("sprites") ? ["--sprites"] : []),
    ...stated,
    ...(hasReport ? ["--report", `${prefix}.html`] : []),
    ...["-o", prefix],
    ...split(more),
  ];
}
