// The count of the final position. The server does all the counting, also after a click on a group.

import { amend, changed } from "./address.js";
import { button, failure, fill, html, loading, stoneIcon, toast } from "./dom.js";
import { writePoints } from "./geometry.js";
import { resultInWords } from "./words.js";

/** @import { Count, GameSource, Point } from "./types.js" */

/** @type {Record<string, string | undefined>} */
const DEAD_FROM = {
  marks: "The dead stones are those that the players marked.",
  estimate: "The dead stones are sgfkit's estimate.",
  given: "The dead stones are your choice.",
  none: "Under these rules every stone counts as alive.",
};

export class CountPanel {
  /** @type {Count | null} */
  count = null;
  #figures = html("div", { "aria-live": "polite" });
  #komi = html("input", { class: "short", autocomplete: "off", maxlength: 8 });
  #reset = button("Reset", () => amend({ dead: null, komi: null }));
  #form = html("div", { class: "row" }, html("label", {}, "Komi ", this.#komi), this.#reset);
  element = html("section", { class: "count card", "aria-label": "Count" }, this.#figures, this.#form);
  /** @type {URLSearchParams | null} */
  #question = null;
  #source;
  #recorded;
  #redraw;

  /**
   * @param {GameSource} source
   * @param {string | null} recorded The record's own result.
   * @param {() => void} redraw It is called when a new count has come.
   */
  constructor(source, recorded, redraw) {
    this.#source = source;
    this.#recorded = recorded;
    this.#redraw = redraw;
    this.#form.hidden = true;
    fill(this.#figures, loading("Counting…"));
    this.#komi.addEventListener("input", () => {
      const komi = Number(this.#komi.value.trim().replace(",", ".") || NaN);
      if (Number.isInteger(4 * komi)) amend({ komi });
    });
  }

  /** @param {URLSearchParams} parameters */
  async show(parameters) {
    const question = changed(new URLSearchParams(), { dead: parameters.get("dead"), komi: parameters.get("komi") });
    if (question.toString() === this.#question?.toString()) return;
    this.#question = question;
    this.#reset.hidden = question.size === 0;
    try {
      const count = await this.#source.count(question);
      if (question !== this.#question) return;
      this.count = count;
      this.#describe(count);
    } catch (error) {
      if (question !== this.#question) return;
      this.count = null;
      this.#form.hidden = question.size === 0;
      fill(this.#figures, html("h2", {}, "This board cannot be counted"), failure(error));
    }
    this.#redraw();
  }

  /** @param {Point} stone Its group changes from alive to dead, or back. */
  async click(stone) {
    if (!this.#question || !this.count || !this.#source.canRecount) return;
    try {
      const count = await this.#source.count(changed(this.#question, { clicked: writePoints([stone]) }));
      amend({ dead: writePoints(count.dead) });
    } catch (error) {
      toast(failure(error).textContent ?? "");
    }
  }

  /** @param {Count} count */
  #describe(count) {
    const row = (/** @type {string} */ label, /** @type {(string | number)[]} */ figures) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, label),
        figures.map((figure) => html("td", {}, String(figure))),
      );
    const trust = count.doubt
      ? `This is only a rough guess, for ${count.doubt}.`
      : `The count has ${count.confidence} confidence.`;
    const invitation = this.#source.canRecount ? " Click a group to change its status." : "";
    const other = !count.doubt && this.#recorded !== count.result && this.#recorded;
    fill(
      this.#figures,
      html("h2", {}, count.doubt ? `As it stands: about ${count.result}` : `Counted: ${resultInWords(count.result)}`),
      other && html("p", {}, `The record says: ${resultInWords(other)}.`),
      count.rescored && html("p", {}, `Rescored ${count.rescored}.`),
      html(
        "table",
        {},
        html("tr", {}, html("td"), html("th", {}, stoneIcon("B")), html("th", {}, stoneIcon("W"))),
        count.parts.map(([label, figures]) => row(label, figures)),
        row("Komi", ["", count.komi]),
        row("Total", count.totals),
      ),
      html("p", { class: "soft" }, `${trust} ${DEAD_FROM[count.dead_from] ?? ""}${invitation}`),
    );
    this.#form.hidden = !this.#source.canRecount;
    if (document.activeElement !== this.#komi) this.#komi.value = count.komi;
  }
}
