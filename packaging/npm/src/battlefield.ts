import { bytesOf, checkCell, checkWhole, refuse } from "./arguments.js";
import { Movement } from "./movement.js";
import type { Cell, Finding } from "./results.js";
import { Field, Files } from "./wasm/engine.js";

const SIDES = ["east", "south", "west", "north"] as const;

/** North is towards z = 0. */
export type Side = (typeof SIDES)[number];

/** What a file holds, as text or as bytes. */
export type Contents = string | Uint8Array | ArrayBuffer;

/** A map, built and ready to be asked about. */
export class Battlefield {
  /** Cells from west to east. */
  readonly width: number;
  /** Cells from north to south. */
  readonly depth: number;
  /** World units to a cell. */
  readonly tileSize: number;
  /** The names that `movement` takes. */
  readonly profiles: readonly string[];
  readonly #field: Field;

  private constructor(field: Field) {
    const about = JSON.parse(field.about()) as Pick<Battlefield, "width" | "depth" | "tileSize" | "profiles">;
    this.width = about.width;
    this.depth = about.depth;
    this.tileSize = about.tileSize;
    this.profiles = about.profiles;
    this.#field = field;
  }

  /**
   * Reads a map. `files` has the palette, heightmap and `pather.set` that it names, if any, under those names.
   *
   * @throws if the map or one of its files cannot be read; the message has the line and the cause.
   */
  static parse(map: Contents, files: Readonly<Record<string, Contents>> = {}): Battlefield {
    const given = new Files();
    for (const [name, contents] of Object.entries(files)) given.add(name, bytesOf(`parse: the file "${name}"`, contents));
    return new Battlefield(new Field(bytesOf("parse: the map", map), given));
  }

  /**
   * Where units of a profile can go. A gate is open if it opens for anyone, or with `player`, for that one.
   *
   * This judges the whole map, so keep the result.
   */
  movement(profile: string, { player }: { player?: number } = {}): Movement {
    if (player !== undefined) checkWhole("movement: player", player, 1, 2 ** 31 - 1);
    const unit = typeof profile === "string" ? this.#field.unit(profile, player) : undefined;
    return new Movement(unit ?? refuse("movement: profile", `one of ${this.profiles.join(", ")}`, profile));
  }

  /** What `hillwright check` would list, errors first. */
  findings(): Finding[] {
    return JSON.parse(this.#field.findings()) as Finding[];
  }

  /** What `hillwright check --advice` would add. */
  advice(): Finding[] {
    return JSON.parse(this.#field.advice()) as Finding[];
  }

  /** The height, in world units, at which a unit stands on the cell; null off the map. */
  standingHeight(cell: Cell): number | null {
    checkCell("standingHeight: cell", cell);
    return this.#field.standing_height(cell[0], cell[1]) ?? null;
  }

  /** Whether the cell is a hexagram ramp that leads from one level to the next. */
  isRamp(cell: Cell): boolean {
    checkCell("isRamp: cell", cell);
    return this.#field.is_ramp(cell[0], cell[1]);
  }

  /** The level at one side of the cell; null on the sloped flank of a ramp, and off the map. */
  edgeLevel(cell: Cell, side: Side): number | null {
    checkCell("edgeLevel: cell", cell);
    if (!SIDES.includes(side)) refuse("edgeLevel: side", `one of ${SIDES.join(", ")}`, side);
    return this.#field.edge_level(cell[0], cell[1], SIDES.indexOf(side)) ?? null;
  }

  /** The King Wen number of the cell's hexagram, or null if it has none. */
  ground(cell: Cell): number | null {
    checkCell("ground: cell", cell);
    return this.#field.ground(cell[0], cell[1]) ?? null;
  }

  /** Lays a hexagram on a cell, or with null clears it. The ramps beside it and every movement follow. */
  setGround(cell: Cell, kingWen: number | null): void {
    checkCell("setGround: cell", cell);
    if (kingWen !== null) checkWhole("setGround: the King Wen number", kingWen, 1, 64);
    this.#field.set_ground(cell[0], cell[1], kingWen);
  }

  /** The map's text, with any ground that has been set written into it. */
  text(): string {
    return this.#field.text();
  }

  /** Gives its memory back once its movements are freed too, and not when it is collected. It cannot be used again. */
  free(): void {
    this.#field.free();
  }
}
