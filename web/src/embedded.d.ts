// `build.js` writes this module. A page opened from a disk may fetch nothing, so all that it needs is inside it.
declare module "embedded" {
  /** The WebAssembly module, packed by xz, in base 64. */
  export const compiler: string;
  /** The worker's script. */
  export const worker: string;
  /** Each file's path, and its contents in base 64. */
  export const sample: [string, string][];
}
