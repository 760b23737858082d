// The count of the final position. The server does all the counting, also after a click on a group.

import { amend, changed } from "./address.js";
import { button, failure, fill, html, loading, stoneIcon } from "./dom.js";
import { isSamePoint, readPoints, writePoints } from "./geometry.js";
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
  #komi = html("input", { class: "short", autocomplete: "off", maxlength: 20 });
  #reset = button("Reset", () => amend({ clicked: null, komi: null }));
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
    this.#komi.addEventListener("input", () => amend({ komi: this.#komi.value.trim() || null }));
    this.#komi.addEventListener("blur", () => this.#showKomi());
  }

  /** @param {URLSearchParams} parameters */
  async show(parameters) {
    const question = changed(new URLSearchParams(), {
      clicked: parameters.get("clicked"),
      komi: parameters.get("komi"),
    });
    if (question.toString() === this.#question?.toString()) return;
    this.#question = question;
    this.#reset.hidden = question.size === 0;
    this.#figures.setAttribute("aria-busy", "true");
    const answer = await this.#source.count(question).then(
      (count) => ({ count, fault: null }),
      (error) => ({ count: null, fault: failure(error) }),
    );
    if (question !== this.#question) return;
    this.#figures.removeAttribute("aria-busy");
    this.count = answer.count;
    this.#form.hidden = !this.#source.canRecount || (!answer.count && question.size === 0);
    if (answer.count) this.#describe(answer.count);
    else fill(this.#figures, html("h2", {}, "Not counted"), answer.fault);
    this.#showKomi();
    this.#redraw();
  }

  /**
   * The address has the clicks, so none has to wait for the count before it.
   * @param {Point} stone Its group changes from alive to dead, or back.
   */
  click(stone) {
    if (!this.#source.canRecount) return;
    const clicked = readPoints(this.#question?.get("clicked") ?? null);
    const others = clicked.filter((point) => !isSamePoint(point, stone));
    amend({ clicked: writePoints(others.length < clicked.length ? others : [...clicked, stone]) || null });
  }

  #showKomi() {
    if (document.activeElement !== this.#komi) this.#komi.value = this.count?.komi ?? this.#question?.get("komi") ?? "";
  }

  /** @param {Count} count */
  #describe(count) {
    const row = (/** @type {string} */ label, /** @type {number[]} */ figures) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, label),
        figures.map((figure) => html("td", {}, String(figure))),
      );
    const trust = count.doubt
      ? `This is only a rough guess, for ${count.doubt}. `
      : (count.confidence ?? "") && `The count has ${count.confidence} confidence. `;
    const added = count.added.length > 0 ? " The small stones are moves that the count adds to finish the game." : "";
    const near = count.expected_near.join(", ");
    const expected = near && ` The expected points are its guess at what was still to be gained near ${near}.`;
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
        row("Total", count.totals),
      ),
      html("p", { class: "soft" }, `${trust}${DEAD_FROM[count.dead_from] ?? ""}${added}${expected}${invitation}`),
    );
  }
}
