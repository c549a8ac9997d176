/** Buttons that each unfold a row of choices, of which one row shows at a time. */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { button, icon, shownIf } from "./dom.js";
import { redraw } from "./screen.js";

/** @typedef {{ label: string, choose?: () => unknown, more?: () => Choices }} Choice */
/** @typedef {Choice[] | Promise<Choice[]>} Choices */

const ICONS = { play_on_speaker: "speaker", remind: "alarm", try_automation: "robot-outline" };

/** @typedef {{ name: keyof typeof ICONS, opener: HTMLElement }} Menu */

export class Menus {
  /** @type {Menu & { choices: Choice[] } | undefined} */
  #unfolded;

  /**
   * @param {Menu["name"]} name
   * @param {() => Choices} list
   */
  button(name, list) {
    const unfolded = this.#unfolded?.name === name;
    /** @type {import("./dom.js").Handler} */
    const toggle = ({ currentTarget: opener }) =>
      unfolded ? this.#fold() : this.#offer({ name, opener }, list());
    return html`
      <button type="button" class="action" aria-expanded=${unfolded} @click=${toggle}>
        ${icon(ICONS[name])}${say(name)}
      </button>`;
  }

  render() {
    if (!this.#unfolded) return undefined;
    const { name, choices } = this.#unfolded;
    const none = say(name === "try_automation" ? "no_automations" : "no_speakers");
    return html`
      <div class="choices" role="group" aria-label=${say(name)}>
        ${shownIf(choices.length === 0, html`<p class="note">${none}</p>`)}
        ${choices.map((choice) => button("choice", choice.label, () => this.#choose(choice)))}
      </div>`;
  }

  /** @type {(menu: Menu, choices: Choices) => Promise<void>} */
  async #offer(menu, choices) {
    this.#unfolded = { ...menu, choices: await choices };
    redraw();
    const first = menu.opener.closest(".details")?.querySelector(".choices button");
    if (first instanceof HTMLElement) first.focus();
  }

  /** @param {Choice} choice */
  #choose({ choose, more }) {
    choose?.();
    if (more && this.#unfolded) this.#offer(this.#unfolded, more());
    else this.#fold();
  }

  #fold() {
    this.#unfolded?.opener.focus();
    this.#unfolded = undefined;
    redraw();
  }
}
