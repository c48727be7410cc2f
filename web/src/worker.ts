// Runs the compiler away from the page's thread. `compiler/src/host.rs` describes the calls.

import type { Bytes, Job, Message } from "./messages";

interface Exports {
  memory: WebAssembly.Memory;
  describe(): void;
  buffer(length: number): number;
  run(): void;
}

interface Attached {
  path: string;
  attachment: number;
}

function send(message: Message) {
  postMessage(message);
}

function resolve(message: Message<Attached>, attachments: Bytes[]): Message {
  if (message.kind !== "outcome") return message;
  const file = ({ path, attachment }: Attached) => {
    const bytes = attachments[attachment];
    if (!bytes) throw new Error(`${path} was not attached`);
    return { path, bytes };
  };
  return { ...message, files: message.files.map(file), pictures: message.pictures.map(file) };
}

async function work({ module, command, files }: Job) {
  const attachments: Bytes[] = [];
  // JavaScript takes the module's numbers for signed, so an address past 2 GiB would be negative.
  const at = (start: number, length: number) =>
    new Uint8Array(compiler.memory.buffer, start >>> 0, length >>> 0);
  const worker = {
    receive_attachment: (start: number, length: number) =>
      attachments.push(at(start, length).slice()) - 1,
    receive_message: (start: number, length: number) => {
      const json = new TextDecoder().decode(at(start, length));
      send(resolve(JSON.parse(json) as Message<Attached>, attachments));
    },
  };
  const instance = await WebAssembly.instantiate(module, { worker });
  const compiler = instance.exports as unknown as Exports;
  if (!command) {
    compiler.describe();
    return;
  }
  const request = JSON.stringify({ ...command, paths: [...files.keys()] });
  for (const bytes of [...files.values(), new TextEncoder().encode(request)]) {
    at(compiler.buffer(bytes.length), bytes.length).set(bytes);
  }
  compiler.run();
}

onmessage = (event: MessageEvent<Job>) => {
  work(event.data).catch((error: unknown) => {
    send({ kind: "crash", message: String(error) });
  });
};
