import { checkCell, checkWhole } from "./arguments.js";
import type { Cell, Flow, Refusal, Route, Step, Tactics } from "./results.js";
import { type Unit, widest_choke_limit } from "./wasm/engine.js";

/** Where one kind of unit can go. It follows its field as ground is set. */
export class Movement {
  readonly #unit: Unit;

  /** @internal */
  constructor(unit: Unit) {
    this.#unit = unit;
  }

  canStand(cell: Cell): boolean {
    checkCell("canStand: cell", cell);
    return this.#unit.can_stand(cell[0], cell[1]);
  }

  /** Whether a unit may move from a cell to one of its eight neighbours. */
  canStep(from: Cell, to: Cell): boolean {
    checkCell("canStep: from", from);
    checkCell("canStep: to", to);
    return this.#unit.can_step(from[0], from[1], to[0], to[1]);
  }

  /** The same, with the step's cost or the reason that it is refused. */
  step(from: Cell, to: Cell): Step {
    checkCell("step: from", from);
    checkCell("step: to", to);
    const cost = this.#unit.step_cost(from[0], from[1], to[0], to[1]);
    if (cost !== undefined) return { ok: true, cost };
    return { ok: false, reason: this.#unit.refusal(from[0], from[1], to[0], to[1]) as Refusal };
  }

  /** The cheapest route. */
  route(from: Cell, to: Cell): Route {
    checkCell("route: from", from);
    checkCell("route: to", to);
    return JSON.parse(this.#unit.route(from[0], from[1], to[0], to[1])) as Route;
  }

  /** 1 for each cell that can be reached, else 0, row by row. */
  reachableFrom(start: Cell): Uint8Array {
    checkCell("reachableFrom: start", start);
    return this.#unit.reachable_from(start[0], start[1]);
  }

  /** The cheapest way to a goal from every cell, for a crowd. */
  flow(goal: Cell): Flow {
    checkCell("flow: goal", goal);
    const field = this.#unit.flow(goal[0], goal[1]);
    const flow = { costs: field.costs, directions: field.directions };
    field.free();
    return flow;
  }

  /** Regions, chokes and fairness. `widestChoke` is in cells. */
  tactics({ widestChoke }: { widestChoke?: number } = {}): Tactics {
    if (widestChoke !== undefined) checkWhole("tactics: widestChoke", widestChoke, 1, widest_choke_limit());
    return JSON.parse(this.#unit.tactics(widestChoke)) as Tactics;
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used again. */
  free(): void {
    this.#unit.free();
  }
}
