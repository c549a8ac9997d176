/** A form in a modal dialog, which stays open with the reason if it is refused. */

/** @import { Hass } from "../types.js" */

import { explain } from "../shared/actions.js";
import { button } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {unknown} content
 * @property {string} confirm the main button's text
 * @property {boolean} [destructive]
 * @property {(values: Record<string, string>) => Promise<unknown>} submit by the controls' names
 */

/** @type {Form & { path: string, busy?: boolean, problem?: string } | undefined} */
let shown;

/** @type {(label: string, control: unknown, help?: string) => object} */
export const field = (label, control, help) => html`
  <div class="field">
    <label><span class="note">${label}</span>${control}</label>
    <p class="note">${help}</p>
  </div>`;

/** @param {Form} form */
export function openDialog(form) {
  shown = { ...form, path: location.pathname };
  redraw();
}

function onClosed() {
  shown = undefined;
  redraw();
}

/** @type {(hass: Hass, event: SubmitEvent & { target: HTMLFormElement }) => Promise<void>} */
async function submit(hass, event) {
  event.preventDefault();
  const [form, dialog] = [shown, event.target.closest("dialog")];
  if (!form) return;
  const values = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
  Object.assign(form, { busy: true, problem: "" });
  redraw();
  try {
    await form.submit(Object.fromEntries(values));
    dialog?.close();
  } catch (error) {
    Object.assign(form, { busy: false, problem: await explain(error, hass) });
    // Closed in the meantime, it would hide that nothing was done.
    shown = form;
    redraw();
  }
}

/** @param {Hass} hass */
export function renderDialog(hass) {
  if (shown?.path !== location.pathname) return undefined;
  const { title, content, confirm, destructive, busy, problem } = shown;
  const dialog = html`
    <dialog aria-label=${title} @close=${onClosed}>
      <form @submit=${submit.bind(null, hass)}>
        <h2>${title}</h2>
        ${content}
        <p class="problem" role="alert" dir="auto">${problem}</p>
        <div class="buttons">
          ${button("action", say("close"), (event) => event.currentTarget.closest("dialog")?.close())}
          <button class=${destructive ? "filled danger" : "filled"} ?disabled=${busy}>
            ${busy ? say("working") : confirm}
          </button>
        </div>
      </form>
    </dialog>`;
  return keyed(shown, dialog);
}
