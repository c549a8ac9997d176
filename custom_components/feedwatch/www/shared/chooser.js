/** A button that unfolds a row of choices. */

import { button, element, icon } from "./dom.js";

/** @typedef {{ label: string, choose(): unknown }} Choice */

export class Chooser {
  #list;
  #none;

  /**
   * @param {string} iconName
   * @param {string} label
   * @param {() => Choice[] | Promise<Choice[]>} list
   * @param {string} none what to say if there is nothing to choose
   */
  constructor(iconName, label, list, none) {
    this.#list = list;
    this.#none = none;
    this.button = button("action", () => this.#toggle(), icon(iconName), label);
    this.element = element("div", { class: "choices", role: "group", "aria-label": label });
    this.fold();
  }

  fold() {
    this.element.hidden = true;
    this.button.setAttribute("aria-expanded", "false");
  }

  /**
   * @param {Choice[]} choices
   */
  offer(choices) {
    this.element.replaceChildren(
      ...(choices.length === 0 ? [element("p", { class: "note" }, this.#none)] : []),
      ...choices.map((choice) => button("choice", () => this.#choose(choice), choice.label)),
    );
    this.element.hidden = false;
    this.button.setAttribute("aria-expanded", "true");
    this.element.querySelector("button")?.focus();
  }

  async #toggle() {
    if (this.element.hidden) this.offer(await this.#list());
    else this.fold();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.button.focus();
    this.fold();
    choice.choose();
  }
}
