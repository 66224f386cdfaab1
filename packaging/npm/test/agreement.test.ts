import assert from "node:assert/strict";
import { test } from "node:test";

import { Battlefield, type Cell, DIRECTIONS, type Finding, type Movement } from "hillwright";

import { Dice, Program, randomMap } from "./maps.js";

function assertSameSteps(movement: Movement, program: Program, options: string): void {
  for (const [z, row] of program.steps(options).entries()) {
    for (const [x, costs] of row.entries()) {
      assert.equal(movement.canStand([x, z]), costs !== null, `standing on ${x},${z}`);
      if (costs === null) continue;
      const own = DIRECTIONS.map(([dx, dz]) => {
        const step = movement.step([x, z], [x + dx, z + dz]);
        assert.equal(movement.canStep([x, z], [x + dx, z + dz]), step.ok);
        return step.ok ? step.cost : null;
      });
      assert.deepEqual(own, costs, `steps from ${x},${z}`);
    }
  }
}

function assertSameRoute(field: Battlefield, movement: Movement, program: Program, options: string, from: Cell, to: Cell): void {
  const route = movement.route(from, to);
  assert.deepEqual(route, program.json(`route map.json --from ${from.join()} --to ${to.join()} ${options}`));
  assert.equal(movement.reachableFrom(from)[to[1] * field.width + to[0]], Number(route.reachable));
  const flowing = movement.flow(to).costs[from[1] * field.width + from[0]] ?? NaN;
  assert.ok(route.reachable ? Math.abs(flowing - route.cost) < 1e-6 : flowing === Infinity);
}

function assertSameFindings(field: Battlefield, program: Program): void {
  const { maps } = program.json("check map.json --advice") as { maps: [{ findings: Finding[] }] };
  const told = maps[0].findings.map(({ rule, severity, cell, path, line, message }) => ({ rule, severity, cell, path, line, message }));
  assert.deepEqual([...field.findings(), ...field.advice()], told);
}

for (let seed = 1; seed <= 40; seed++) {
  test(`random map ${seed} gets the program's answers, also after ground is set`, () => {
    const dice = new Dice(seed * 7919);
    const field = Battlefield.parse(randomMap(dice));
    const profile = field.profiles[dice.below(field.profiles.length)] ?? "";
    const player = dice.below(3);
    const movement = field.movement(profile, player ? { player } : {});
    const options = `--profile ${profile}` + (player ? ` --player ${player}` : "");
    for (let round = 0; round < 2; round++) {
      const program = new Program(field.text());
      assertSameSteps(movement, program, options);
      assertSameFindings(field, program);
      assert.deepEqual(movement.tactics(), program.json(`analyse map.json ${options}`));
      for (let i = 0; i < 3; i++) assertSameRoute(field, movement, program, options, dice.cell(field), dice.cell(field));
      for (let i = 0; i < 40; i++) field.setGround(dice.cell(field), dice.below(5) ? dice.hexagram() : null);
    }
  });
}
