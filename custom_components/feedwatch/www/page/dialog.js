/** A form in a modal dialog, which stays open with the reason if it is refused. */

/** @import { Hass } from "../types.js" */

import { explain, toast } from "../shared/actions.js";
import { button } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { html, keyed } from "../vendor/lit.js";
import { say } from "../words.js";
import { closeLayer, isOnTop, openLayer } from "./address.js";

/** What `submit` gives if the form has a further question. */
export const STAY_OPEN = Symbol();

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {unknown} content a function, if it changes
 * @property {string | (() => string)} [confirm] the main button's text, if there is one
 * @property {boolean} [destructive]
 * @property {(values: Record<string, string>) => Promise<unknown>} [submit] by the controls' names
 */

/** @type {Form & { busy?: boolean, problem?: string } | undefined} */
let shown;

/** @type {(label: string, control: unknown, help?: string) => object} */
export const field = (label, control, help) => html`
  <div class="field">
    <label><span class="note">${label}</span>${control}</label>
    <p class="note">${help}</p>
  </div>`;

/** @param {Form} form */
export function openDialog(form) {
  shown = form;
  openLayer("dialog");
}

/** @param {unknown} part of a form */
const current = (part) => (part instanceof Function ? part() : part);

const close = () => closeLayer("dialog");

/** @type {(hass: Hass, event: SubmitEvent & { target: HTMLFormElement }) => Promise<void>} */
async function submit(hass, event) {
  event.preventDefault();
  const [form, element, { pathname }] = [shown, event.target, location];
  if (!form?.submit || form.busy) return;
  const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
  Object.assign(form, { busy: true, problem: "" });
  redraw();
  try {
    const outcome = await form.submit(Object.fromEntries(values));
    if (outcome !== STAY_OPEN) return shown === form ? close() : undefined;
  } catch (error) {
    form.problem = await explain(error, hass);
  }
  form.busy = false;
  // Closed in the meantime, it would hide that nothing was done.
  if (location.pathname === pathname) openDialog(form);
  else toast(form.problem || say("not_added"));
  if (!form.problem)
    [...element.querySelectorAll(".offer")].at(-1)?.scrollIntoView({ block: "nearest" });
}

/** @param {Hass} hass */
export function renderDialog(hass) {
  if (!isOnTop("dialog")) shown = undefined;
  if (!shown) return undefined;
  const { title, content, confirm, destructive, busy, problem } = shown;
  const main = html`
    <button class=${destructive ? "filled danger" : "filled"} ?disabled=${busy}>
      ${busy ? say("working") : current(confirm)}
    </button>`;
  const dialog = html`
    <dialog aria-label=${title} @close=${close}>
      <form @submit=${submit.bind(null, hass)}>
        <h2>${title}</h2>
        ${current(content)}
        <footer>
          <p class="problem" role="alert" dir="auto">${problem}</p>
          ${button("action", say("close"), close)}
          ${confirm && main}
        </footer>
      </form>
    </dialog>`;
  return keyed(shown, dialog);
}
