// Draws a scene. One unit is the distance between two lines.

import { centredText, svg } from "./dom.js";
import { around, isWithin, pointKey, turned, unturned, wholeBoard } from "./geometry.js";

/** @import { Color, Mark, Point, Rectangle, Scene } from "./types.js" */

/** The wood around the outer lines, which holds the coordinates. */
export const BOARD_MARGIN = 1.15;
const COORDINATE_SIZE = 0.36;
/** A label of so many letters fits on its point. */
export const FITTING_LETTERS = 4;
/** Roughly, as a share of the size of the type. */
const LETTER_WIDTH = 0.7;

/** Each is a path that starts from the middle of its point. */
const MARK_PATHS = {
  circle: "m-.25 0a.25 .25 0 1 0 .5 0a.25 .25 0 1 0-.5 0",
  cross: "m-.2-.2l.4 .4m0-.4l-.4 .4",
  square: "m-.21-.21h.42v.42h-.42z",
  triangle: "m0-.3l.26 .45h-.52z",
  selected: "m-.5-.5h1v1h-1z",
  dimmed: "m-.5-.5h1v1h-1z",
  territory: "m-.17-.17h.34v.34h-.34z",
};

/**
 * @param {Scene} scene
 * @param {Point} point
 */
export function placeOf(scene, point) {
  return turned(scene.board, scene.turn ?? 0, point);
}

/**
 * @param {Scene} scene
 * @param {Rectangle} rectangle
 */
function placeOfRectangle(scene, rectangle) {
  return around(rectangle.map((corner) => placeOf(scene, corner)));
}

/**
 * The places that are drawn.
 * @param {Scene} scene
 */
export function visiblePart(scene) {
  return placeOfRectangle(scene, scene.crop ?? wholeBoard(scene.board));
}

export function stoneGradients() {
  const gradient = (/** @type {Color} */ color, /** @type {string[]} */ ...shades) => {
    const stops = shades.map((shade, index) => svg("stop", { offset: index, "stop-color": shade }));
    return svg("radialGradient", { id: `stone-${color}`, cx: 0.36, cy: 0.3, r: 0.7 }, stops);
  };
  return svg("defs", {}, gradient("B", "#555", "#0c0c0c"), gradient("W", "#fff", "#dcdad3"));
}

/** @param {number} lines */
function starLines(lines) {
  if (lines < 7) return [];
  const near = lines < 12 ? 2 : 3;
  return [near, lines - 1 - near, ...(lines % 2 === 1 ? [(lines - 1) / 2] : [])];
}

/**
 * The wood, the lines and the coordinates. A turned board keeps the game's coordinates, for its comments use them.
 * @param {Scene} scene
 */
export function drawGrid(scene) {
  const { board, turn = 0 } = scene;
  const [[left, top], [right, bottom]] = visiblePart(scene);
  const [, [lastX, lastY]] = placeOfRectangle(scene, wholeBoard(board));
  // Lines run on a little where the board does.
  const start = (/** @type {number} */ first) => Math.max(0, first - 0.5);
  let lines = "";
  const labels = [];
  const label = (/** @type {Point} */ place, /** @type {boolean} */ isColumn) => {
    const [column, row] = unturned(board, turn, place);
    return isColumn === !(turn & 4) ? board.columns[column] : String(board.rows - row);
  };
  for (let x = left; x <= right; x++) {
    lines += `M${x} ${start(top)}V${Math.min(lastY, bottom + 0.5)}`;
    labels.push(...[top - 0.8, bottom + 0.8].map((y) => centredText([x, y], COORDINATE_SIZE, label([x, top], true))));
  }
  for (let y = top; y <= bottom; y++) {
    lines += `M${start(left)} ${y}H${Math.min(lastX, right + 0.5)}`;
    labels.push(...[left - 0.8, right + 0.8].map((x) => centredText([x, y], COORDINATE_SIZE, label([left, y], false))));
  }
  const hasSideStars = Math.min(lastX, lastY) >= 14;
  const stars = starLines(lastX + 1).flatMap((x, across) =>
    starLines(lastY + 1)
      .filter((y, down) => (hasSideStars || (across === 2) === (down === 2)) && top <= y && y <= bottom)
      .filter(() => left <= x && x <= right)
      .map((y) => svg("circle", { class: "star", cx: x, cy: y, r: 0.09 })),
  );
  const size = { width: right - left + 2 * BOARD_MARGIN, height: bottom - top + 2 * BOARD_MARGIN };
  return [
    svg("rect", { class: "wood", x: left - BOARD_MARGIN, y: top - BOARD_MARGIN, rx: 0.18, ...size }),
    svg("path", { class: "lines", d: lines }),
    svg("g", { class: "coordinates", "aria-hidden": "true" }, labels),
    ...stars,
  ];
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {string} kind Its classes.
 * @param {number} radius
 */
export function drawDisc(scene, point, kind, radius = 0.475) {
  const [cx, cy] = placeOf(scene, point);
  return svg("circle", { class: kind, cx, cy, r: radius });
}

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {string} kind
 * @param {string} text
 * @param {number} largest
 */
function drawText(scene, point, kind, text, largest = 1) {
  const letters = [...text];
  const [x, y] = placeOf(scene, point);
  if (letters.length <= FITTING_LETTERS) {
    const size = Math.min(largest, 1.2 / Math.max(letters.length, 2.4) + (letters.length > 1 ? 0 : 0.15));
    return centredText([x, y], size, text, kind);
  }
  // It runs over its neighbours, but not off the board.
  const [[left], [right]] = visiblePart(scene);
  const width = right - left + 2 * BOARD_MARGIN;
  const size = Math.min(0.42, width / letters.length / LETTER_WIDTH);
  const half = (size * LETTER_WIDTH * letters.length) / 2 - BOARD_MARGIN;
  return centredText([Math.min(right - half, Math.max(left + half, x)), y], size, text, "label long");
}

/**
 * @param {Scene} scene
 * @param {Mark} mark
 * @param {Color | undefined} under
 */
function drawMark(scene, mark, under) {
  const [x, y] = placeOf(scene, mark.point);
  const ink = under === "B" ? "on-black" : "";
  if (mark.kind === "label") {
    const clearing = !under && drawDisc(scene, mark.point, "wood", 0.38);
    return svg("g", {}, clearing, drawText(scene, mark.point, `label ${ink}`, mark.text ?? ""));
  }
  if (mark.kind === "arrow" || mark.kind === "line") {
    const [toX, toY] = placeOf(scene, mark.to ?? mark.point);
    const angle = Math.atan2(toY - y, toX - x);
    const barb = (/** @type {number} */ side) =>
      `${toX - 0.4 * Math.cos(angle + side)} ${toY - 0.4 * Math.sin(angle + side)}`;
    const head = mark.kind === "arrow" ? `M${barb(0.5)}L${toX} ${toY}L${barb(-0.5)}` : "";
    return svg("path", { class: "mark joining", d: `M${x} ${y}L${toX} ${toY}${head}` });
  }
  return svg("path", { class: `mark ${mark.kind} ${mark.color ?? ink}`, d: `M${x} ${y}${MARK_PATHS[mark.kind]}` });
}

/**
 * Dims all but a rectangle.
 * @param {Scene} scene
 * @param {Rectangle} region
 */
export function drawRegion(scene, region) {
  const outline = (/** @type {Rectangle} */ [[left, top], [right, bottom]], /** @type {number} */ margin) =>
    `M${left - margin} ${top - margin}H${right + margin}V${bottom + margin}H${left - margin}z`;
  const inside = outline(placeOfRectangle(scene, region), 0.5);
  return [
    svg("path", { class: "outside", d: outline(visiblePart(scene), BOARD_MARGIN) + inside }),
    svg("path", { class: "region", d: inside }),
  ];
}

/**
 * All that lies on the grid.
 * @param {Scene} scene
 */
export function drawPosition(scene) {
  const { marks = [], hints = [], last } = scene;
  const stones = new Map(scene.stones.map((stone) => [pointKey(stone), stone[2]]));
  const dead = new Set(scene.dead?.map(pointKey));
  const marked = new Set(marks.map((mark) => pointKey(mark.point)));
  const drawn = scene.stones
    .filter(([x, y]) => !scene.crop || isWithin(scene.crop, [x, y]))
    .map(([x, y, color]) => drawDisc(scene, [x, y], `stone ${color}${dead.has(pointKey([x, y])) ? " dead" : ""}`));
  const drawnHints = hints.map((hint) =>
    svg(
      "g",
      { class: `hint ${hint.color}`, "data-point": pointKey(hint.point) },
      drawDisc(scene, hint.point, "", 0.3 + 0.16 * hint.weight),
      drawText(scene, hint.point, "", hint.text, 0.48),
    ),
  );
  const isLastShown = last && stones.has(pointKey(last)) && (!scene.crop || isWithin(scene.crop, last));
  return [
    ...drawn,
    ...(scene.added ?? []).map(([x, y, color]) => drawDisc(scene, [x, y], `added ${color}`, 0.34)),
    ...(scene.dimmed ?? []).map((point) => drawMark(scene, { kind: "dimmed", point }, undefined)),
    isLastShown && drawDisc(scene, last, "last", marked.has(pointKey(last)) ? 0.46 : 0.24),
    ...marks.map((mark) => drawMark(scene, mark, stones.get(pointKey(mark.point)))),
    ...drawnHints,
    scene.wrong && drawDisc(scene, scene.wrong, "ring wrong", 0.58),
    scene.right && drawDisc(scene, scene.right, "ring right", 0.58),
  ];
}
