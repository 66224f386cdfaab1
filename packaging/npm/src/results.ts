// What the questions return. Each has the form that the program's `--json` prints.

/** `[x, z]`, counted from 0 at the north-west corner. */
export type Cell = readonly [x: number, z: number];

/** Why a step is not allowed. */
export type Refusal = "not_neighbours" | "out_of_bounds" | "blocked" | "too_narrow" | "corner" | "level_blocked" | "too_steep";

export type Step = { ok: true; cost: number } | { ok: false; reason: Refusal };

/** With no route, `cell` is the nearest approach, and `reason` is why the next step fails. */
export type Route =
  | { reachable: true; cost: number; length: number; cells: Cell[] }
  | { reachable: false; reason: Refusal; cell: Cell; message: string };

/** A loose end, or a piece of advice. */
export interface Finding {
  /** Such as `dead-ramp`. */
  rule: string;
  severity: "error" | "warning" | "advice";
  cell: Cell;
  /** Of the element in the file, such as `terrain[3]`. */
  path: string;
  line: number;
  message: string;
}

/** The way to one goal from every cell, row by row. */
export interface Flow {
  /** `Infinity` where there is no way. */
  costs: Float64Array;
  /** The first step, by its place in `DIRECTIONS`; -1 at the goal and where there is no way. */
  directions: Int8Array;
}

/** How a map plays for one kind of unit. */
export interface Tactics {
  /** Open ground between chokes, the largest first. */
  regions: { id: number; cells: number; centre: Cell }[];
  chokes: { cell: Cell; ends: [Cell, Cell]; width: number; regions: number[]; kind: string }[];
  bases: {
    player: number;
    cell: Cell;
    region: number | null;
    territory: number | null;
    neutral_base: number | null;
    ore: number | null;
    high_ground: number | null;
  }[];
  pairs: {
    players: [number, number];
    cost: number | null;
    width: number | null;
    approaches: number | null;
    front: number | null;
  }[];
  /** Whether the seats are even, in a sentence. */
  verdict: string;
}
