// The compiler as the page calls it: each call has a worker of its own, and cancelling ends that worker.

import * as embedded from "embedded";
import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "./base64";
import type { Bytes, Choices, Command, Job, Message, Outcome, Progress } from "./messages";

const script = URL.createObjectURL(new Blob([embedded.worker], { type: "text/javascript" }));
const compiled = load();

async function load() {
  const packed = new Blob([fromBase64(embedded.compiler)]).stream();
  const bytes = new Response(new XzReadableStream(packed));
  return WebAssembly.compile(await bytes.arrayBuffer());
}

export async function choices(): Promise<Choices> {
  const answer = await ask({ files: new Map() });
  if (answer.kind !== "choices") throw new Error("the compiler did not list its machines");
  return answer;
}

/** Rejects if `signal` aborts, or if the compiler crashes. Bad input is an outcome with an error. */
export async function compile(
  command: Command,
  files: ReadonlyMap<string, Bytes>,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Outcome> {
  const answer = await ask({ command, files }, signal, onProgress);
  if (answer.kind !== "outcome") throw new Error("the compiler gave no outcome");
  return answer;
}

async function ask(
  job: Omit<Job, "module">,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
) {
  const module = await compiled;
  signal?.throwIfAborted();
  const worker = new Worker(script);
  const answer = new Promise<Message>((resolve, reject) => {
    const fail = (reason: string) => {
      reject(new Error(reason));
    };
    signal?.addEventListener("abort", () => {
      fail("cancelled");
    });
    worker.onerror = (event) => {
      fail(event.message);
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === "progress") onProgress?.(data);
      else if (data.kind === "crash") fail(data.message);
      else resolve(data);
    };
  });
  worker.postMessage({ ...job, module } satisfies Job);
  return answer.finally(() => {
    worker.terminate();
  });
}
