// A board that takes clicks, drags and keys. It knows nothing of what they mean.

import { BOARD_MARGIN, drawDisc, drawGrid, drawPosition, drawRegion, placeOf } from "./board-shapes.js";
import { stoneGradients, visiblePart } from "./board-shapes.js";
import { fill, html, svg } from "./dom.js";
import { around, isSamePoint, isWithin, pointKey, pointName, unturned } from "./geometry.js";
import { colorName } from "./words.js";

/** @import { Point, Rectangle, Scene } from "./types.js" */

/** @type {Record<string, Point | undefined>} */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A click that slips onto the next point is still a click. */
const SHORTEST_DRAG = 1.2;

/**
 * @typedef {object} BoardActions
 * @property {(point: Point) => void} click
 * @property {(region: Rectangle) => void} [drag]
 * @property {(point: Point | null) => void} [hover]
 */

export class Board {
  #grid = svg("g");
  #position = svg("g");
  #region = svg("g");
  #pointer = svg("g");
  #picture = svg("svg", { role: "application", "aria-label": "Board. Arrows choose a point, and Enter takes it." });
  #spoken = html("p", { class: "unseen", "aria-live": "polite" });
  /** What to do on the board now. It stays in view with it. */
  advice = html("p", { class: "advice", role: "status" });
  element = html("div", { class: "board", tabindex: -1 }, this.#picture, this.advice, this.#spoken);
  #actions;
  /** @type {Scene} */
  #scene = { board: { columns: [], rows: 0 }, stones: [] };
  #gridName = "";
  /** @type {Point | null} Where the mouse or the keyboard is. */
  #pointed = null;
  /** @type {{ from: Point, isDrag: boolean } | null} */
  #press = null;

  /** @param {BoardActions} actions */
  constructor(actions) {
    this.#actions = actions;
    const picture = this.#picture;
    picture.append(stoneGradients(), this.#grid, this.#region, this.#position, this.#pointer);
    picture.setAttribute("tabindex", "0");
    // The arrows go on stepping through the moves after a click. Only Tab gives them to the board.
    picture.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.element.focus({ preventScroll: true });
    });
    picture.addEventListener("pointerdown", (event) => this.#begin(event));
    picture.addEventListener("pointermove", (event) => this.#move(event));
    picture.addEventListener("pointerup", (event) => this.#end(event));
    picture.addEventListener("pointercancel", () => this.#release());
    picture.addEventListener("pointerleave", () => this.#point(null));
    picture.addEventListener("keydown", (event) => this.#key(event));
    picture.addEventListener("focus", () => this.#pointByKey(this.#pointed ?? this.#scene.last ?? this.#middle()));
    picture.addEventListener("blur", () => this.#point(null));
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const gridName = JSON.stringify([scene.board, scene.turn, scene.crop]);
    if (gridName !== this.#gridName) {
      this.#gridName = gridName;
      const [[left, top], [right, bottom]] = visiblePart(scene);
      const size = [right - left, bottom - top].map((lines) => lines + 2 * BOARD_MARGIN);
      this.#picture.setAttribute("viewBox", [left - BOARD_MARGIN, top - BOARD_MARGIN, ...size].join(" "));
      fill(this.#grid, drawGrid(scene));
    }
    fill(this.#position, drawPosition(scene));
    if (!this.#press?.isDrag) this.#showRegion(scene.region);
    this.#drawPointer();
  }

  /** @param {Point | null} point The hint there stands out. */
  highlight(point) {
    for (const hint of this.#position.querySelectorAll(".hint")) {
      hint.classList.toggle("active", !!point && hint.getAttribute("data-point") === String(pointKey(point)));
    }
  }

  /** @param {Rectangle | null | undefined} region */
  #showRegion(region) {
    fill(this.#region, region && drawRegion(this.#scene, region));
  }

  /** @param {Point} point */
  #stoneAt(point) {
    return this.#scene.stones.find((stone) => pointKey(stone) === pointKey(point))?.[2];
  }

  #drawPointer() {
    const [scene, point] = [this.#scene, this.#pointed];
    const isFree = point && !this.#stoneAt(point) && !scene.hints?.some((hint) => isSamePoint(hint.point, point));
    const ghost = isFree && scene.ghost && !this.#press?.isDrag && drawDisc(scene, point, `stone ghost ${scene.ghost}`);
    const cursor = point && document.activeElement === this.#picture && drawDisc(scene, point, "ring cursor", 0.56);
    fill(this.#pointer, ghost, cursor);
    this.highlight(point);
  }

  /** @param {Point | null} point */
  #point(point) {
    if (isSamePoint(point, this.#pointed)) return;
    this.#pointed = point;
    this.#drawPointer();
    this.#actions.hover?.(point);
  }

  /** @param {Point} point */
  #pointByKey(point) {
    this.#pointed = null;
    this.#point(point);
    const stone = this.#stoneAt(point);
    this.#spoken.textContent = `${pointName(this.#scene.board, point)}, ${stone ? colorName(stone) : "empty"}`;
  }

  #middle() {
    const [[left, top], [right, bottom]] = visiblePart(this.#scene);
    return this.#nearest([(left + right) / 2, (top + bottom) / 2]);
  }

  /** @param {Point} place */
  #nearest([x, y]) {
    const [[left, top], [right, bottom]] = visiblePart(this.#scene);
    const column = Math.min(right, Math.max(left, Math.round(x)));
    const row = Math.min(bottom, Math.max(top, Math.round(y)));
    return unturned(this.#scene.board, this.#scene.turn ?? 0, [column, row]);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #placeUnder(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /** @param {Point} place */
  #pointAt(place) {
    const isOnBoard = isWithin(visiblePart(this.#scene), [Math.round(place[0]), Math.round(place[1])]);
    return isOnBoard ? this.#nearest(place) : null;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#press = { from: this.#placeUnder(event), isDrag: false };
    this.#picture.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const place = this.#placeUnder(event);
    const press = this.#press;
    if (press && this.#actions.drag) {
      press.isDrag ||= Math.hypot(place[0] - press.from[0], place[1] - press.from[1]) > SHORTEST_DRAG;
      if (press.isDrag) this.#showRegion(around([this.#nearest(press.from), this.#nearest(place)]));
    }
    if (event.pointerType !== "touch") this.#point(this.#pointAt(place));
  }

  /** @param {PointerEvent} event */
  #end(event) {
    const press = this.#press;
    if (!press) return;
    const point = this.#pointAt(press.from);
    if (press.isDrag) {
      this.#press = null;
      this.#actions.drag?.(around([this.#nearest(press.from), this.#nearest(this.#placeUnder(event))]));
    } else {
      this.#release();
      if (point) this.#actions.click(point);
    }
  }

  #release() {
    this.#press = null;
    this.#showRegion(this.#scene.region);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = ARROW_STEPS[event.key];
    const point = this.#pointed ?? this.#middle();
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [x, y] = placeOf(this.#scene, point);
      this.#pointByKey(this.#nearest([x + step[0], y + step[1]]));
    } else if (event.key === "Enter" || event.key === " ") {
      this.#actions.click(point);
    } else {
      return;
    }
    event.preventDefault();
  }
}
