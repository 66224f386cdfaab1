// Random maps, and the program's answers about them.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Cell } from "hillwright";

/** Seeded, so that a failure can be had again. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 to one less than `count`. */
  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  cell({ width, depth }: { width: number; depth: number }): Cell {
    return [this.below(width), this.below(depth)];
  }

  /** Plateaus, pits, ramps and crags more often than the rest. */
  hexagram(): number {
    return [52, 52, 53, 53, 46, 29, 26][this.below(10)] ?? 1 + this.below(64);
  }

  several<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }
}

export function randomMap(dice: Dice): string {
  const size = { width: 24 + dice.below(30), depth: 24 + dice.below(30) };
  const place = () => {
    const [x, z] = dice.cell(size);
    return { x, z };
  };
  const line = () => ({ start: dice.cell(size), end: dice.cell(size) });
  const player = () => ({ player_id: 1 + dice.below(2) });
  const hill = () => ({ type: "hill", ...place(), radius: 4 + dice.below(8), height: 1 + dice.below(3), entrances: dice.several(2, place) });
  const run = () => {
    const { x, z } = place();
    return [z, x, Math.min(size.width - 1, x + dice.below(8)), dice.hexagram()];
  };
  const map = {
    grid: { width: size.width, height: size.depth, tile_size: 1 + dice.below(2) / 2 },
    terrain: dice.several(3, hill),
    rivers: dice.several(1, () => ({ ...line(), width: 3 })),
    bridges: dice.several(1, () => ({ ...line(), width: 3 })),
    structures: dice.several(3, () => ({ type: dice.below(2) ? "barracks" : "wall_gate", ...place(), ...player() })),
    spawns: dice.several(4, () => ({ type: "archer", ...place(), ...player() })),
    hexagrams: dice.several(60, run),
  };
  return JSON.stringify(map, null, 1);
}

/** The program at $HILLWRIGHT, and a map in a folder of its own. */
export class Program {
  readonly #folder = mkdtempSync("map-");

  constructor(map: string) {
    writeFileSync(join(this.#folder, "map.json"), map);
  }

  run(words: string): string {
    const ran = spawnSync(process.env.HILLWRIGHT ?? "hillwright", words.split(" "), { cwd: this.#folder, encoding: "utf8" });
    if (ran.status !== 0 && ran.status !== 1) throw ran.error ?? new Error(`${words}: ${ran.stderr}`);
    return ran.stdout;
  }

  json(words: string): unknown {
    return JSON.parse(this.run(`${words} --json`));
  }

  /** The cost of each of the eight steps from a cell, by `[z][x]`; null where there is none. */
  steps(options: string): ((number | null)[] | null)[][] {
    this.run(`export map.json -o map.nav.json ${options}`);
    const nav = JSON.parse(readFileSync(join(this.#folder, "map.nav.json"), "utf8")) as {
      steps: [count: number, set: number | null][][];
      step_sets: (number | null)[][];
    };
    const costs = (set: number | null) => (set === null ? null : (nav.step_sets[set] ?? null));
    return nav.steps.map((row) => row.flatMap(([count, set]) => Array.from({ length: count }, () => costs(set))));
  }
}
