/** Outbox: the deliveries that wait, have failed and were sent. */

/** @import { Delivery, Failure, Hass, Snapshot, Status } from "../types.js" */
/** @import { Shell } from "./shell.js" */

import { call, problemOf, reported } from "../shared/actions.js";
import { button, each, paragraph, shownIf } from "../shared/dom.js";
import { redraw } from "../shared/screen.js";
import { absolute, ago, ahead, timeElement } from "../shared/times.js";
import { html } from "../vendor/lit.js";
import { number, say } from "../words.js";
import { amend, here } from "./address.js";
import { cancelDelivery, editDelivery, textOf, writeDelivery } from "./delivery-form.js";

const PAGE_SIZE = 50;
const REST_MS = 1200;
const ALREADY_SENT = ["delivery_being_sent", "delivery_already_sent"];
const STATUSES = /** @type {const} */ (["failed", "waiting", "sent"]);
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short", year: "numeric" };

/**
 * How many of a status the address skips.
 * @param {Status} status
 */
const skipped = (status) =>
  Number(
    here()
      .query.get(status)
      ?.match(/^\d{1,6}$/)?.[0] ?? 0,
  );

/** After "Send now" the next row slides under the finger, so the rows' buttons rest. */
let isResting = false;

/** @type {(hass: Hass, delivery: Delivery) => Promise<void>} */
async function sendNow(hass, { delivery_id }) {
  isResting = true;
  redraw();
  // With its spacing, it would only move to the next free place.
  const sent = call(hass, "update_delivery", { delivery_id, delay: 0, spacing: 0 });
  const unlessSent = (/** @type {Failure} */ error) => {
    if (!ALREADY_SENT.includes(error.translation_key ?? "")) throw error;
  };
  await reported(hass, sent.catch(unlessSent));
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  isResting = false;
  redraw();
}

/** @type {(hass: Hass, delivery: Delivery) => object} */
function deliveryRow(hass, delivery) {
  const { name, action, status, at, reminder } = delivery;
  const edit = button("action", say("edit"), () => editDelivery(hass, delivery), "pencil-outline");
  const send = button("action", say("send_now"), () => sendNow(hass, delivery), "send-outline");
  const copy = () => writeDelivery(hass, delivery);
  const cancel =
    status === "failed"
      ? button("action", say("delete"), () => cancelDelivery(hass, delivery), "delete-outline")
      : button("action", say("cancel_delivery"), () => cancelDelivery(hass, delivery), "close");
  return html`
    <li class="delivery">
      <p class="note facts">
        ${timeElement(absolute(at, hass, DAY), at, hass)}
        <span>${status === "waiting" ? ahead(at, hass) : ago(at, hass)}</span>
        <bdi>${delivery.destination}</bdi>
      </p>
      ${shownIf(name !== action, paragraph(name, "title"))}
      ${shownIf(!reminder, paragraph(textOf(delivery), "message"))}
      ${shownIf(delivery.handed_over, html`<p class="note">${say("handed_over")}</p>`)}
      <p class="note problem" dir="auto">${problemOf(delivery, hass)}</p>
      <fieldset class="actions" ?disabled=${isResting}>
        ${shownIf(status !== "sent", [shownIf(!reminder, edit), send])}
        ${shownIf(!reminder, button("action", say("duplicate"), copy, "content-copy"))}
        ${shownIf(status !== "sent", cancel)}
      </fieldset>
    </li>`;
}

/** @type {(hass: Hass, status: Status, snapshot: Snapshot<Delivery>) => unknown} */
function section(hass, status, { rows, counts }) {
  const count = counts?.[status] ?? 0;
  if (count === 0 && status !== "waiting") return undefined;
  const own = rows.filter((delivery) => delivery.status === status);
  const skip = skipped(status);
  const title = say(own.some((row) => row.handed_over) ? "status_handed_over" : `status_${status}`);
  /** @type {(to: number) => import("../shared/dom.js").Handler} */
  const turn = (to) => (event) => {
    event.currentTarget.closest("section")?.scrollIntoView();
    amend({ [status]: to > 0 ? String(to) : "" });
  };
  const previous = button("action", say("previous"), turn(skip - PAGE_SIZE));
  const next = button("action older", say("next"), turn(skip + PAGE_SIZE));
  return html`
    <section aria-label=${title}>
      <h3>${title}<span class="count">${shownIf(count, number(count))}</span></h3>
      <div class="sheet">
        <ul>${each(own, (delivery) => deliveryRow(hass, delivery))}</ul>
        ${shownIf(count === 0, html`<p class="empty">${say("no_waiting")}</p>`)}
      </div>
      <div class="pager">${shownIf(skip, previous)}${shownIf(skip + PAGE_SIZE < count, next)}</div>
    </section>`;
}

/** @type {Snapshot<Delivery> | undefined} It stays while the next page is on its way. */
let snapshot;

/** @param {Shell} page */
export function outboxView(page) {
  const { hass } = page;
  const skip = Object.fromEntries(STATUSES.map((status) => [status, skipped(status)]));
  snapshot = page.follow({ view: "outbox", count: PAGE_SIZE, skip }) ?? snapshot;
  return html`
    <div class="scroller outbox">
      <div class="column">
        <div class="bar">
          <h2 tabindex="-1">${say("tab_outbox")}</h2>
          ${button("filled", say("write_delivery"), () => writeDelivery(hass), "plus")}
        </div>
        ${STATUSES.map((status) => snapshot && section(hass, status, snapshot))}
      </div>
    </div>`;
}
