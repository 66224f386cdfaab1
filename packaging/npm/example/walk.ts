import { Battlefield, type Cell } from "hillwright";

const HEXAGRAMS = { plateau: 52, ramp: 53, crag: 26, clear: null };
const CELL_PIXELS = 40;
const STEP_MILLISECONDS = 120;

const plateau = [2, 3, 4, 5, 6, 7].map((z) => [z, 9, 13, HEXAGRAMS.plateau]);
const field = Battlefield.parse(JSON.stringify({ grid: { width: 16, height: 10 }, hexagrams: plateau }));
const infantry = field.movement("infantry");
let figure: Cell = [1, 5];
let flag: Cell = [12, 4];

const canvas = document.querySelector("canvas");
const status = document.querySelector("[role=status]");
const context = canvas?.getContext("2d");
if (!canvas || !status || !context) throw new Error("the page has no canvas or no status line");

/** Takes a step towards the flag, or as near to it as the figure can get, and says how things stand. */
function walk(): string {
  const route = infantry.route(figure, flag);
  const way = route.reachable ? route : infantry.route(figure, route.cell);
  figure = (way.reachable ? way.cells[1] : undefined) ?? figure;
  if (!route.reachable) return route.message;
  return route.cells.length > 1 ? "Walking." : "At the flag.";
}

function colour(cell: Cell): string {
  if (field.isRamp(cell)) return "#e0a040";
  switch (field.ground(cell)) {
    case HEXAGRAMS.plateau:
      return "#d8cfa0";
    case HEXAGRAMS.crag:
      return "#77706a";
    case HEXAGRAMS.ramp: // It leads nowhere.
      return "#d05050";
    default:
      return "#86a868";
  }
}

function draw(context: CanvasRenderingContext2D): void {
  context.reset();
  context.scale(CELL_PIXELS, CELL_PIXELS);
  infantry.reachableFrom(figure).forEach((isReached, index) => {
    const cell: Cell = [index % field.width, Math.floor(index / field.width)];
    context.globalAlpha = isReached ? 1 : 0.45;
    context.fillStyle = colour(cell);
    context.fillRect(...cell, 0.975, 0.975);
  });
  context.globalAlpha = 1;
  context.fillStyle = "#ffffff";
  context.fill(new Path2D(`M${flag.join()} m.3,.15 l.5,.2 l-.42,.2 v.3 h-.08 z`));
  context.fillStyle = "#1848b8";
  context.beginPath();
  context.arc(figure[0] + 0.5, figure[1] + 0.5, 0.28, 0, 2 * Math.PI);
  context.fill();
}

function paint(event: PointerEvent): void {
  const cell: Cell = [Math.floor(event.offsetX / CELL_PIXELS), Math.floor(event.offsetY / CELL_PIXELS)];
  if (event.buttons !== 1 || field.standingHeight(cell) === null) return;
  const brush = document.querySelector<HTMLInputElement>(":checked")?.value as keyof typeof HEXAGRAMS | "flag";
  if (brush === "flag") flag = cell;
  else field.setGround(cell, HEXAGRAMS[brush]);
}

canvas.addEventListener("pointerdown", paint);
canvas.addEventListener("pointermove", paint);
setInterval(() => {
  status.textContent = `The figure is at (${figure.join(", ")}). ${walk()}`;
  draw(context);
}, STEP_MILLISECONDS);
