// What the page and the compiler say to each other. `compiler/src/messages.rs` has the other side.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Machine {
  name: string;
  title: string;
  hasDecoders: boolean;
  org: number | null;
  demo: string | null;
}

export interface Choices {
  machines: Machine[];
  assemblers: string[];
}

export interface Command {
  /** Those after `tilecram`. */
  words: string[];
  /** A quick search, whose result is shown until the real one ends. */
  isDraft: boolean;
}

export interface Progress {
  step: string;
  done: number;
  total: number;
}

export interface NamedBytes {
  path: string;
  bytes: Bytes;
}

export interface Outcome<File = NamedBytes> {
  error: string | null;
  text: string;
  warnings: string[];
  files: File[];
  pictures: File[];
  missing: string[];
}

export type Message<File = NamedBytes> =
  | ({ kind: "choices" } & Choices)
  | ({ kind: "progress" } & Progress)
  | ({ kind: "outcome" } & Outcome<File>)
  | { kind: "crash"; message: string };

/** Without a command, the worker answers with the choices. */
export interface Job {
  module: WebAssembly.Module;
  command?: Command;
  files: ReadonlyMap<string, Bytes>;
}
