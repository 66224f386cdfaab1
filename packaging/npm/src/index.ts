import init from "./wasm/engine.js";

export { Battlefield, type Contents, type Side } from "./battlefield.js";
export type { Movement } from "./movement.js";
export type * from "./results.js";

/** The eight ways out of a cell as `[dx, dz]`, clockwise from east. */
export const DIRECTIONS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]] as const;

// Node cannot fetch a file, and an import of node:fs would stop a bundler that builds for browsers.
const engine = new URL("./wasm/engine_bg.wasm", import.meta.url);
await init({ module_or_path: engine.protocol === "file:" ? process.getBuiltinModule("node:fs").readFileSync(engine) : engine });
