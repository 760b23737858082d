// What `validate` finds in a record, and what `mend` proposes. Each jumps to its move.

import { amend } from "./address.js";
import { button, failure, fill, html, loading } from "./dom.js";
import { writePoints } from "./geometry.js";
import { counted } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Finding, Game, GameSource, Point, Proposal } from "./types.js" */

/**
 * @param {Child[]} content
 * @param {number | null} node
 * @param {Point | null} wrong
 * @param {Point | null} right
 */
function jump(content, node, wrong, right) {
  if (node === null) return html("li", {}, html("div", {}, content));
  const act = () => {
    amend({
      node,
      move: null,
      count: null,
      wrong: wrong && writePoints([wrong]),
      right: right && writePoints([right]),
    });
  };
  return html("li", {}, button(content, act, { class: "plain" }));
}

/** @param {Finding} finding */
function findingItem({ severity, code, move, line, message, node, point }) {
  const place = html("strong", {}, move === null ? `Line ${line}` : `Move ${move}`);
  return jump(
    [html("span", { class: `tag ${severity}`, title: code }, severity), place, ` ${message}`],
    node,
    point,
    null,
  );
}

/** @param {Proposal} proposal */
function proposalItem({ confidence, message, node, point, proposed }) {
  const tag = confidence && html("span", { class: "tag" }, `${confidence} confidence`);
  return jump([tag, message], node, point, proposed);
}

/**
 * The first error, for the top of the view.
 * @param {Game} game
 */
export function errorNotice(game) {
  const error = game.findings.find((finding) => finding.severity === "error");
  return error && html("ul", { class: "findings first-error" }, findingItem(error));
}

/**
 * @param {Game} game
 * @param {GameSource} source
 */
export function findingsPanel(game, source) {
  if (game.findings.length === 0) return null;
  const isFaulty = game.findings.some((finding) => finding.severity !== "note" && finding.move !== null);
  const repairs = html("div", { class: "proposals" });
  if (isFaulty) {
    fill(repairs, loading("Looking for the cause…"));
    source.proposals().then(
      (proposals) => {
        const list = html("ol", {}, proposals.map(proposalItem));
        fill(repairs, proposals.length > 0 && [html("h2", {}, "What mend proposes"), list]);
      },
      (error) => fill(repairs, failure(error)),
    );
  }
  const worstFirst = ["error", "warning", "note"].flatMap((severity) =>
    game.findings.filter((one) => one.severity === severity),
  );
  const summary = html("summary", {}, counted(game.findings.length, "finding"));
  return html(
    "details",
    { class: "findings", open: isFaulty || worstFirst[0].severity === "error" },
    summary,
    html("ul", {}, worstFirst.map(findingItem)),
    repairs,
  );
}
