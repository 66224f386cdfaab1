// After build.sh and test.sh: node packaging/npm/dist/bench/speed.js MAP...

import { readFileSync } from "node:fs";

import { Battlefield, type Cell } from "hillwright";

function time(name: string, runs: number, work: (run: number) => unknown): void {
  const times = Array.from({ length: runs }, (_, run) => {
    const began = performance.now();
    work(run);
    return performance.now() - began;
  });
  console.log(`  ${name.padEnd(30)} median ${times.sort((a, b) => a - b)[runs >> 1]?.toFixed(3) ?? ""} ms`);
}

for (const path of process.argv.slice(2)) {
  console.log(path);
  const text = readFileSync(path);
  time("parse", 5, () => { Battlefield.parse(text).free(); });
  const field = Battlefield.parse(text);
  time("findings", 5, () => field.findings());
  time("movement", 5, () => { field.movement("vehicle").free(); });
  const vehicle = field.movement("vehicle");
  const anywhere = (): Cell => [Math.floor(Math.random() * field.width), Math.floor(Math.random() * field.depth)];
  const cells = Array.from({ length: 4000 }, anywhere).filter((cell) => vehicle.canStand(cell));
  const cell = (index: number): Cell => cells[index % cells.length] ?? [0, 0];
  time("a million of canStep", 9, () => {
    for (let i = 0; i < 1e6; i++) {
      const from = cell(i);
      vehicle.canStep(from, [from[0] + 1, from[1]]);
    }
  });
  time("route", 40, (run) => vehicle.route(cell(run), cell(run + 1)));
  time("reachableFrom", 5, (run) => vehicle.reachableFrom(cell(run)));
  time("flow", 5, (run) => vehicle.flow(cell(run)));
  time("tactics", 3, () => vehicle.tactics());
  time("setGround, and a step", 1000, (run) => {
    field.setGround(cell(run), 52);
    vehicle.canStand(cell(run));
  });
}
