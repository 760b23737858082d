// Copies the command that finds the page's games, and shows it until the search changes.

import { ask } from "./api.js";
import { failure, fill, html } from "./dom.js";

const WIDER = "It may find more games, for it has this page's value of a filter that browse was started with.";

export class CommandPanel {
  element = html("div", { class: "command card stack", hidden: true });
  #question = "";

  /** @param {URLSearchParams} question That of the search. */
  async copy(question) {
    this.#question = question.toString();
    try {
      /** @type {{ command: string, is_wider: boolean }} */
      const { command, is_wider: isWider } = await ask("command", question);
      const verb = await navigator.clipboard.writeText(command).then(
        () => "Copied. Run",
        () => "Copy and run",
      );
      const advice = `${verb} this in the folder where you started sgfkit browse. ${isWider ? WIDER : ""}`;
      fill(this.element, html("p", { role: "status" }, advice), html("pre", { tabindex: 0 }, command));
    } catch (error) {
      fill(this.element, failure(error));
    }
    this.element.hidden = this.#question !== question.toString();
  }

  /** @param {URLSearchParams} question */
  hideUnlessFor(question) {
    if (question.toString() === this.#question) return;
    this.#question = "";
    this.element.hidden = true;
  }
}
