import assert from "node:assert/strict";
import { test } from "node:test";

import { Battlefield, DIRECTIONS } from "hillwright";

const TERRACE = { grid: { width: 5, height: 3 }, hexagrams: [0, 1, 2].map((z) => [z, 3, 4, 52]) };
const terrace = (more = {}) => JSON.stringify({ ...TERRACE, ...more });

test("a movement follows the ground that is set", () => {
  const field = Battlefield.parse(terrace());
  const infantry = field.movement("infantry");
  assert.deepEqual(infantry.step([2, 1], [3, 1]), { ok: false, reason: "level_blocked" });
  assert.equal(infantry.reachableFrom([0, 1]).join(""), "111001110011100");

  field.setGround([2, 1], 53);
  assert.ok(field.isRamp([2, 1]) && infantry.canStep([2, 1], [3, 1]));
  assert.deepEqual((["west", "east", "north"] as const).map((side) => field.edgeLevel([2, 1], side)), [0, 1, null]);
  assert.deepEqual(DIRECTIONS[infantry.flow([4, 1]).directions[6] ?? -1], [1, 0]);

  field.setGround([2, 1], null);
  assert.deepEqual([field.ground([2, 1]), field.ground([3, 1]), field.standingHeight([5, 0])], [null, 52, null]);
  assert.equal(infantry.route([0, 1], [4, 1]).reachable, false);
});

test("a map is read from text or bytes, with or without a byte order mark", () => {
  const marked = `\uFEFF${terrace()}`;
  const bytes = new TextEncoder().encode(marked);
  for (const map of [marked, bytes, bytes.buffer]) assert.equal(Battlefield.parse(map).ground([3, 0]), 52);
});

test("the files that a map names are given with it", () => {
  const map = terrace({ palette: "tiles/ours.json", hexagrams: [[0, 0, 0, 27]], level_height: 2 });
  const palette = JSON.stringify({ families: [{ name: "Rock", terrain: "ground", colour: [9, 9, 9], hexagrams: [{ kw: 27, level: 1 }] }] });
  assert.equal(Battlefield.parse(map, { "tiles/ours.json": palette }).standingHeight([0, 0]), 2);
  assert.throws(() => Battlefield.parse(map), /tiles\/ours\.json/);
  assert.throws(() => Battlefield.parse(map, { "tiles/ours.json": "{\n]" }), /ours\.json.*2/);
});

test("bad input throws an error that names the place, and harms nothing", () => {
  const field = Battlefield.parse(terrace());
  const infantry = field.movement("infantry");
  const faults: [() => unknown, RegExp][] = [
    [() => Battlefield.parse('{\n"grid": }'), /line 2/],
    [() => Battlefield.parse(TERRACE as never), /parse: the map must be a string/],
    [() => field.movement("tank"), /profile must be one of .*infantry.*"tank"/],
    [() => field.movement("infantry", { player: -1 }), /movement: player/],
    [() => field.edgeLevel([0, 0], "up" as never), /edgeLevel: side/],
    [() => { field.setGround([9, 0], 52); }, /\(9, 0\) is off the map/],
    [() => { field.setGround([0, 0], 308); }, /King Wen number must be .* not 308/],
    [() => infantry.canStep([0.5, 0], [1, 0]), /canStep: from .* not \[0\.5, 0\]/],
    [() => infantry.route([0, 0], { x: 1, z: 0 } as never), /route: to/],
    [() => infantry.tactics({ widestChoke: 0 }), /widestChoke/],
  ];
  for (const [call, message] of faults) assert.throws(call, message);
  assert.deepEqual(infantry.step([0, 0], [1, 0]), { ok: true, cost: 1 });
});

test("cells far off the map are only off the map", () => {
  const infantry = Battlefield.parse(terrace()).movement("infantry");
  const far = [2 ** 31 - 1, -(2 ** 31)] as const;
  assert.deepEqual([infantry.canStand(far), infantry.canStep(far, [0, 0]), infantry.route([0, 0], far).reachable], [false, false, false]);
  assert.ok(infantry.reachableFrom(far).every((isReached) => isReached === 0));
});
