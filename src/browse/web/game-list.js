// One page of games, with its sorting and the way to the other pages.

import { currentAddress, go, linkHere, liveLink } from "./address.js";
import { enable, icon, iconButton } from "./controls.js";
import { html, stoneIcon } from "./dom.js";
import { writePoints } from "./geometry.js";
import { beforeClick } from "./press.js";
import { linkToView } from "./state.js";
import { grouped } from "./words.js";

/** @import { Color, GamePage, GameRow } from "./types.js" */

/** Filters have a limit, and so many letters tell any event. */
const LONGEST_EVENT = 200;

/** Each key with its heading. A `-` means that the first click puts the highest first. */
const COLUMNS = {
  black: "Black",
  white: "White",
  result: "Result",
  "-date": "Date",
  event: "Event",
  "-moves": "Moves",
};

/** @param {string} name */
export function playerLink(name) {
  return linkToView("player", { name });
}

/**
 * It says which page of which list the game is on, so that the next one can be found after a reload too.
 * @param {GameRow} row
 * @param {number} page
 */
export function gameLink({ id, hit }, page) {
  const { view, parameters } = currentAddress();
  const list = parameters.get("list") ?? (view || "explore");
  const listed = { id, list, name: parameters.get("name"), page: page > 1 ? page : null };
  if (!hit) return linkToView("game", listed);
  const { move, turn, swapped, region } = hit;
  const found = { move, hit: move || null, turn: turn || null, swapped: swapped ? 1 : null };
  return linkToView("game", { ...listed, ...found, shape: writePoints(region) });
}

/**
 * @param {GameRow} row
 * @param {Color} color
 */
function playerCell(row, color) {
  const { name, rank } = color === "B" ? row.black : row.white;
  const named = name
    ? liveLink(() => playerLink(name), { dir: "auto" }, name)
    : html("span", { class: "soft" }, "Unknown");
  const kind = `${color === "B" ? "black" : "white"}${row.winner === color ? " won" : ""}`;
  return html("td", { class: kind, title: name }, stoneIcon(color), named, " ", html("span", { class: "soft" }, rank));
}

/** @param {string} event */
function eventLink(event) {
  const target = () => linkToView("games", { "only-event": event.slice(0, LONGEST_EVENT) });
  return event && liveLink(target, { title: `The games of ${event}` }, event);
}

/**
 * @param {GameRow} row
 * @param {number} page
 */
function gameRows(row, page) {
  const target = () => gameLink(row, page);
  const hasNames = row.black.name || row.white.name;
  const label = `Open ${hasNames ? `${row.black.name} against ${row.white.name}` : row.file}`;
  const swap = row.hit?.swapped && html("span", { class: "swapped", title: "Here the colours are swapped" }, "⇄");
  const made = html(
    "tr",
    {},
    html("td", { class: "open" }, liveLink(target, { "aria-label": label, title: row.file }, icon("play"))),
    hasNames
      ? [playerCell(row, "B"), playerCell(row, "W")]
      : html("td", { class: "file", colspan: 2, title: row.file }, row.file.split("/").at(-1)),
    html("td", { class: "result" }, swap, row.result),
    html("td", { class: "date" }, row.date),
    html("td", { class: "event soft", dir: "auto" }, eventLink(row.event)),
    html(
      "td",
      { class: "moves soft" },
      row.hit?.move
        ? `at ${row.hit.move} of ${row.moves}`
        : [String(row.moves), html("span", { class: "unit" }, " moves")],
    ),
  );
  const severity = row.verdict === "invalid" ? "error" : "warning";
  const isTold = row.fault && (severity === "error" || currentAddress().parameters.has("only-verdict"));
  const fault = [html("span", { class: `tag ${severity}` }, severity), row.fault];
  const rows = isTold ? [made, html("tr", { class: "fault" }, html("td"), html("td", { colspan: 6 }, fault))] : [made];
  for (const one of rows) {
    one.addEventListener("click", (event) => {
      if (event.target instanceof Element && !event.target.closest("a") && getSelection()?.isCollapsed) go(target());
    });
  }
  return rows;
}

/** @param {string} sort */
function headings(sort) {
  const cells = Object.entries(COLUMNS).map(([first, text]) => {
    const key = first.replace("-", "");
    const order = { [key]: "ascending", [`-${key}`]: "descending" }[sort];
    const next = order ? { ascending: `-${key}`, descending: key }[order] : first;
    const link = liveLink(() => linkHere({ sort: next ?? null, page: null }), { "data-focus": `sort-${key}` }, text);
    return html("th", { class: key, scope: "col", "aria-sort": order }, link);
  });
  return html(
    "thead",
    {},
    html("tr", {}, html("td", { class: "open" }, html("span", { class: "unit soft" }, "Sort by")), cells),
  );
}

/** @param {GamePage} list */
function pager({ page, pages }) {
  const input = html("input", {
    type: "number",
    min: 1,
    max: pages,
    value: page,
    class: "short",
    "aria-label": "Page",
    "data-focus": "page",
  });
  const turnTo = (/** @type {number} */ number) => {
    if (!(number >= 1 && number <= pages)) return;
    document.querySelector(".game-list")?.scrollIntoView({ block: "start" });
    go(linkHere({ page: Math.floor(number) }));
  };
  input.addEventListener("change", () => beforeClick(() => turnTo(input.valueAsNumber)));
  const back = iconButton("back", "Previous page", String(page - 1), () => turnTo(page - 1));
  const forward = iconButton("forward", "Next page", String(page + 1), () => turnTo(page + 1));
  back.dataset.focus = "back";
  forward.dataset.focus = "forward";
  enable([back], page > 1);
  enable([forward], page < pages);
  return html("nav", { class: "row pager", "aria-label": "Pages" }, back, input, `of ${grouped(pages)}`, forward);
}

/**
 * @param {GamePage} list
 * @param {URLSearchParams} parameters
 */
export function gameList(list, parameters) {
  const table = html(
    "table",
    {},
    headings(parameters.get("sort") ?? "-date"),
    html(
      "tbody",
      {},
      list.rows.flatMap((row) => gameRows(row, list.page)),
    ),
  );
  return html("section", { class: "game-list card", "aria-label": "Games" }, table, list.pages > 1 && pager(list));
}
