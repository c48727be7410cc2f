/** A 24-bit BMP file, 64 pixels each way. `colour` gives 0xRRGGBB. */
export function bmp(colour: (x: number, y: number) => number) {
  const [side, start] = [64, 54];
  const file = Buffer.alloc(start + 3 * side * side);
  file.write("BM");
  const fields = { 2: file.length, 10: start, 14: 40, 18: side, 22: side, 26: (24 << 16) | 1 };
  for (const [at, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(at));
  for (let pixel = 0; pixel < side * side; pixel++) {
    file.writeUIntLE(colour(pixel % side, Math.floor(pixel / side)), start + 3 * pixel, 3);
  }
  return file;
}

/** It has more colours in each tile than an 8-bit machine allows. */
export const RAINBOW = bmp((x, y) => ((4 * x) << 16) | ((4 * y) << 8) | ((x * y * 5) & 255));
