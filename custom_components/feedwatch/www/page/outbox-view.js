/** Outbox: the deliveries that wait, have failed and were sent. */

/** @import { Delivery, PageContext, Snapshot, Status } from "../types.js" */

import { problemOf, run } from "../shared/actions.js";
import { arrange, button, element, icon, setFace, setProse, setText } from "../shared/dom.js";
import { Subscription } from "../shared/subscription.js";
import { absolute, ago, ahead, showTime } from "../shared/times.js";
import { number, say } from "../words.js";
import { amend, here } from "./address.js";
import {
  cancelDelivery,
  destinationOf,
  editDelivery,
  textOf,
  writeDelivery,
} from "./delivery-form.js";

const PAGE_SIZE = 50;
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short", year: "numeric" };

/**
 * How many of a status the address skips.
 * @param {Status} status
 */
const skipped = (status) => Math.max(0, Number.parseInt(here().query.get(status) ?? "", 10) || 0);

class DeliveryRow {
  #name = element("p", { class: "title" });
  #text = element("p", { class: "message" });
  #time = element("time");
  #distance = element("span");
  #destination = element("bdi");
  #problem = element("p", { class: "note problem", dir: "auto" });
  #edit = button(
    "action",
    () => editDelivery(this.#page, this.delivery),
    icon("pencil-outline"),
    say("edit"),
  );
  #send = button("action", () => this.#sendNow(), icon("send-outline"), say("send_now"));
  #cancel = button("action", () => cancelDelivery(this.#page, this.delivery));
  #duplicate = button(
    "action",
    () => writeDelivery(this.#page, this.delivery),
    icon("content-copy"),
    say("duplicate"),
  );
  #page;

  /**
   * @param {PageContext} page
   * @param {Delivery} delivery
   */
  constructor(page, delivery) {
    this.#page = page;
    this.delivery = delivery;
    this.element = element(
      "li",
      { class: "delivery" },
      element("p", { class: "note facts" }, this.#time, this.#distance, this.#destination),
      this.#name,
      this.#text,
      this.#problem,
      element("div", { class: "actions" }, this.#edit, this.#send, this.#duplicate, this.#cancel),
    );
  }

  render() {
    const { delivery } = this;
    const { name, action, status, at } = delivery;
    const { hass } = this.#page;
    setProse(this.#name, name === action ? "" : name);
    setProse(this.#text, textOf(delivery));
    showTime(this.#time, absolute(at, hass, DAY), at, hass);
    setText(this.#distance, status === "waiting" ? ahead(at, hass) : ago(at, hass));
    setText(this.#destination, destinationOf(delivery, hass));
    setText(this.#problem, problemOf(delivery, hass));
    if (status === "failed") setFace(this.#cancel, "delete-outline", say("delete"));
    else setFace(this.#cancel, "close", say("cancel_delivery"));
    for (const one of [this.#edit, this.#send, this.#cancel]) one.hidden = status === "sent";
  }

  /** With its spacing, it would only move to the next free place. */
  #sendNow() {
    const { delivery_id } = this.delivery;
    run(this.#page.hass, "update_delivery", { delivery_id, delay: 0, spacing: 0 });
  }
}

class Section {
  #count = element("span", { class: "count" });
  #list = element("ul");
  #empty = element("p", { class: "empty" });
  #previous = button("action", () => this.#turn(-PAGE_SIZE), say("previous"));
  #next = button("action older", () => this.#turn(PAGE_SIZE), say("next"));
  /** @type {Map<string, DeliveryRow>} */
  #rows = new Map();
  #page;

  /**
   * @param {PageContext} page
   * @param {Status} status
   */
  constructor(page, status) {
    this.#page = page;
    this.status = status;
    this.element = element(
      "section",
      { "aria-label": say(`status_${status}`), hidden: "" },
      element("h3", {}, say(`status_${status}`), this.#count),
      element("div", { class: "sheet" }, this.#list, this.#empty),
      element("div", { class: "pager" }, this.#previous, this.#next),
    );
  }

  /** @param {Snapshot<Delivery>} snapshot */
  render({ rows, counts }) {
    const count = counts?.[this.status] ?? 0;
    const own = rows.filter(({ status }) => status === this.status);
    this.#rows = new Map(
      own.map((delivery) => {
        const row = this.#rows.get(delivery.delivery_id) ?? new DeliveryRow(this.#page, delivery);
        row.delivery = delivery;
        row.render();
        return [delivery.delivery_id, row];
      }),
    );
    arrange(
      this.#list,
      [...this.#rows.values()].map((row) => row.element),
    );
    setText(this.#count, count > 0 ? number(count) : "");
    this.element.hidden = count === 0 && this.status !== "waiting";
    this.#empty.hidden = count > 0;
    setText(this.#empty, this.status === "waiting" ? say("no_waiting") : "");
    this.#previous.hidden = skipped(this.status) === 0;
    this.#next.hidden = skipped(this.status) + PAGE_SIZE >= count;
  }

  /** @param {number} by */
  #turn(by) {
    const skip = skipped(this.status) + by;
    amend({ [this.status]: skip > 0 ? String(skip) : "" });
    this.element.scrollIntoView();
  }
}

export class OutboxView {
  /** @type {Subscription<Delivery> | undefined} */
  #subscription;
  /** @type {Snapshot<Delivery> | undefined} */
  #snapshot;
  #sections;
  #page;

  /** @param {PageContext} page */
  constructor(page) {
    this.#page = page;
    /** @type {Status[]} */
    const statuses = ["failed", "waiting", "sent"];
    this.#sections = statuses.map((status) => new Section(page, status));
    const write = button("filled", () => writeDelivery(page), icon("plus"), say("write_delivery"));
    const bar = element("div", { class: "bar" }, element("h2", {}, say("tab_outbox")), write);
    const column = element(
      "div",
      { class: "column" },
      bar,
      ...this.#sections.map((one) => one.element),
    );
    this.element = element("div", { class: "scroller outbox" }, column);
  }

  follow() {
    this.stop();
    const skip = Object.fromEntries(this.#sections.map(({ status }) => [status, skipped(status)]));
    this.#subscription = new Subscription(
      this.#page.hass.connection,
      { view: "outbox", count: PAGE_SIZE, skip },
      (snapshot) => {
        this.#snapshot = snapshot;
        this.#page.showTrouble("");
        this.render();
      },
      this.#page.showTrouble,
    );
  }

  stop() {
    this.#subscription?.close();
    this.#subscription = undefined;
  }

  render() {
    if (!this.#snapshot) return;
    for (const section of this.#sections) section.render(this.#snapshot);
  }
}
