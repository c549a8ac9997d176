/** The items view: a list, or with `rotate_seconds` one headline at a time. */

/** @import { Context, Item, Snapshot } from "../types.js" */
/** @import { ItemRow } from "../shared/item-row.js" */

import { ItemList } from "../shared/item-list.js";

export class Headlines {
  /** @type {ItemRow | undefined} */
  #current;
  /** @type {WeakSet<ItemRow>} */
  #hadTurn = new WeakSet();
  #list;
  #rotates;

  /** @param {Context} context */
  constructor(context) {
    this.#list = new ItemList(context);
    this.#rotates = Boolean(context.options.rotate_seconds);
    this.element = this.#list.element;
    this.element.classList.toggle("rotating", this.#rotates);
  }

  /** @param {Snapshot<Item>} snapshot */
  render(snapshot) {
    this.#list.render(snapshot.rows);
    if (this.#rotates && !this.#list.rows.some((row) => row === this.#current)) this.#showNext();
  }

  /** Moves on, unless somebody is reading or has the keyboard on the headline. */
  rotate() {
    if (!this.#current?.open && !this.element.querySelector(":focus-visible")) this.#showNext();
  }

  /** The newest that has not had its turn, so that a new item comes next. */
  #showNext() {
    const { rows } = this.#list;
    if (rows.every((row) => this.#hadTurn.has(row))) this.#hadTurn = new WeakSet();
    this.#current?.element.classList.remove("current");
    this.#current = rows.find((row) => !this.#hadTurn.has(row));
    if (!this.#current) return;
    this.#hadTurn.add(this.#current);
    this.#current.element.classList.add("current");
  }
}
