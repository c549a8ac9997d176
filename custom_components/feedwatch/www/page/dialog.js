/** A form in a modal dialog, which stays open with the reason if it is refused. */

/** @import { PageContext } from "../types.js" */

import { explain } from "../shared/actions.js";
import { button, element, setText } from "../shared/dom.js";
import { say } from "../words.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help = "") {
  const labelled = element("label", {}, element("span", { class: "note" }, label), control);
  return element("div", { class: "field" }, labelled, element("p", { class: "note" }, help));
}

/**
 * @param {PageContext} page
 * @param {object} form
 * @param {string} form.title
 * @param {Node[]} form.content
 * @param {string} form.confirm the main button's text
 * @param {boolean} [form.destructive]
 * @param {() => Promise<unknown>} form.submit
 */
export function openDialog(page, { title, content, confirm, destructive, submit }) {
  const problem = element("p", { class: "problem", role: "alert", dir: "auto" });
  const main = element("button", { class: destructive ? "filled danger" : "filled" }, confirm);
  const back = button("action", () => dialog.close(), say("close"));
  const buttons = element("div", { class: "buttons" }, back, main);
  const form = element("form", {}, element("h2", {}, title), ...content, problem, buttons);
  const dialog = element("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    main.disabled = true;
    setText(main, say("working"));
    setText(problem, "");
    try {
      await submit();
      dialog.close();
    } catch (error) {
      setText(problem, await explain(error, page.hass));
      // Closed in the meantime, it would hide that nothing was done.
      if (!dialog.open) show();
    }
    main.disabled = false;
    setText(main, confirm);
  });
  const show = () => {
    page.dialogs.replaceChildren(dialog);
    dialog.showModal();
  };
  show();
}
