/** Building and changing elements. Nothing here or elsewhere in this folder parses HTML. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children strings become text nodes
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} name of a Material Design icon */
export function icon(name) {
  return element("ha-icon", { icon: `mdi:${name}`, "aria-hidden": "true" });
}

/**
 * @param {string} kind the class
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(kind, onClick, ...children) {
  const made = element("button", { type: "button", class: kind }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * A button that shows only an icon.
 * @param {string} name of the icon
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function iconButton(name, label, onClick) {
  const made = button("round", onClick, icon(name));
  setLabel(made, label);
  return made;
}

/**
 * @param {Element} target
 * @param {string} label for screen readers, and as a tooltip
 */
export function setLabel(target, label) {
  setAttribute(target, "aria-label", label);
  setAttribute(target, "title", label);
}

/**
 * Gives a button or link an icon and a text.
 * @param {Element} target
 * @param {string} name of the icon
 * @param {string} text
 */
export function setFace(target, name, text) {
  if (target.textContent !== text) target.replaceChildren(icon(name), text);
}

/**
 * A link to another site, which learns nothing of this one.
 * @param {string} kind the class
 * @param {(Node | string)[]} children
 */
export function outsideLink(kind, ...children) {
  return element("a", { class: kind, target: "_blank", rel: "noopener noreferrer" }, ...children);
}

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/**
 * The direction of most of a text's words. `dir="auto"` goes by the first letter alone.
 * @param {string} text
 */
export function directionOf(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const lead = 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length - words.length;
  if (lead === 0) return "auto";
  return lead > 0 ? "rtl" : "ltr";
}

/**
 * Shows a stranger's text in its own direction.
 * @param {Element} target
 * @param {string} text
 */
export function setProse(target, text) {
  if (target.textContent === text) return;
  target.textContent = text;
  target.setAttribute("dir", directionOf(text));
}

/**
 * Leaves unchanged text alone, which keeps a selection in it and keeps screen readers quiet.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Leaves an unchanged attribute alone, since setting `src` again loads it again.
 * @param {Element} target
 * @param {string} name
 * @param {string | null} value null removes it
 */
export function setAttribute(target, name, value) {
  if (value === null) target.removeAttribute(name);
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/**
 * @param {string | null} address from a feed
 * @returns {string | null} the address if it is absolute and http or https
 */
export function webAddress(address) {
  return address && /^https?:\/\//i.test(address) ? address : null;
}

/** @param {Element} target */
export function hasFocus(target) {
  const root = target.getRootNode();
  return root instanceof ShadowRoot && target.contains(root.activeElement);
}

/**
 * Makes `children` the children of `parent`. Moving an element takes its focus away, so the others
 * move around the one that has it.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) child.remove();
  }
  let place = parent.firstElementChild;
  for (const child of children) {
    if (child === place || hasFocus(child)) place = child.nextElementSibling;
    else parent.insertBefore(child, place);
  }
}
