// Reads the files that the user drops or chooses.

import type { NamedBytes } from "./messages";
import { isHidden } from "./paths";

const MAX_FILES = 5000;
const MAX_MIB = 256;
const ADVICE = "drop only the folder that has the assets";

interface Found {
  path: string;
  file: File;
}

/** A file or a folder, from either of the browsers' interfaces. */
interface Unopened {
  name: string;
  open: () => Promise<File | Unopened[]>;
}

type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

export function chosen(list: FileList | null): Promise<NamedBytes[]> {
  return read([...(list ?? [])].map(found));
}

export async function dropped({ items }: DataTransfer): Promise<NamedBytes[]> {
  // The browser empties the list as soon as the event has been handled.
  const all = Array.from(items as Iterable<Item>, (item) => ({
    handle: item.getAsFileSystemHandle?.(),
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files: Found[] = [];
  for (const { handle, entry, file } of all) {
    if (entry?.isDirectory) {
      // Chromium cannot read entries in a page that was opened from the disk, and other browsers have no handles.
      const folder = await handle;
      await walk(folder ? ofHandle(folder) : ofEntry(entry), "", files);
    } else if (file) {
      files.push(found(file));
    }
  }
  return read(files);
}

function found(file: File): Found {
  return { path: file.webkitRelativePath || file.name, file };
}

async function walk({ name, open }: Unopened, folder: string, files: Found[]) {
  if (isHidden(name) || files.length > MAX_FILES) return;
  const [path, contents] = [folder + name, await open()];
  if (contents instanceof File) files.push({ path, file: contents });
  else for (const inner of contents) await walk(inner, `${path}/`, files);
}

function ofHandle(handle: FileSystemHandle): Unopened {
  const open = async () => {
    if (handle.kind === "file") return (handle as FileSystemFileHandle).getFile();
    const all = [];
    for await (const inner of (handle as FileSystemDirectoryHandle).values()) all.push(inner);
    return all.map(ofHandle);
  };
  return { name: handle.name, open };
}

function ofEntry(entry: FileSystemEntry): Unopened {
  const open = async () => {
    if (entry.isFile) return new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
    const [reader, all] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Unopened[]];
    for (;;) {
      // A long listing comes in several parts.
      const part = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      if (!part.length) return all;
      all.push(...part.map(ofEntry));
    }
  };
  return { name: entry.name, open };
}

async function read(all: Found[]): Promise<NamedBytes[]> {
  const files = all.filter(({ path }) => !isHidden(path));
  if (!files.length) throw new Error("there are no files in that, or only hidden ones");
  if (files.length > MAX_FILES) throw new Error(`that is over ${MAX_FILES} files; ${ADVICE}`);
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MAX_MIB << 20) {
    throw new Error(`that is over ${MAX_MIB} MiB; ${ADVICE}`);
  }
  const contents = async ({ path, file }: Found) => ({
    path,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all(files.map(contents));
}
