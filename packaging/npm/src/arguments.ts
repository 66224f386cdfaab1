// wasm turns any value into a number in silence, so that 2.5, "2" and 2³² + 2 would all be cell 2.

import type { Cell } from "./results.js";

export function refuse(place: string, wanted: string, given: unknown): never {
  const shown = typeof given === "string" ? JSON.stringify(given) : Array.isArray(given) ? `[${given.join(", ")}]` : String(given);
  throw new TypeError(`${place} must be ${wanted}, not ${shown.slice(0, 80)}`);
}

function isWhole(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function checkCell(place: string, cell: unknown): asserts cell is Cell {
  if (!(Array.isArray(cell) && cell.length === 2 && isWhole(cell[0]) && isWhole(cell[1]))) {
    refuse(place, "[x, z] in whole cells", cell);
  }
}

export function checkWhole(place: string, value: unknown, least: number, most: number): void {
  if (!(isWhole(value) && least <= value && value <= most)) refuse(place, `a whole number from ${least} to ${most}`, value);
}

export function bytesOf(place: string, contents: unknown): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  return contents instanceof Uint8Array ? contents : refuse(place, "a string, a Uint8Array or an ArrayBuffer", contents);
}
