/** A search box that keeps its words in the address. */

import { element, icon } from "../shared/dom.js";
import { amend, here } from "./address.js";

const PAUSE_MS = 250;

export class SearchBox {
  /** @type {number | undefined} */
  #timer;

  /** @param {string} label */
  constructor(label) {
    const limits = { maxlength: "200", dir: "auto" };
    this.input = element("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      ...limits,
    });
    this.element = element("label", { class: "search" }, icon("magnify"), this.input);
    this.input.addEventListener("input", () => {
      const { pathname } = location;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        if (location.pathname === pathname) amend({ search: this.input.value.trim(), after: "" });
      }, PAUSE_MS);
    });
  }

  /** @returns {string} the words in the address, which the box now shows */
  follow() {
    const words = here().query.get("search") ?? "";
    if (this.input.value.trim() !== words) this.input.value = words;
    return words;
  }
}
