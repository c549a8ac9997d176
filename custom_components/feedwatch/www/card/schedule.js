/** The schedule view: each feed's polls, backlog and problem. */

/** @import { Context, Feed, Snapshot } from "../types.js" */

import { problemOf } from "../shared/actions.js";
import { arrange, element, iconButton, setAttribute, setLabel, setText } from "../shared/dom.js";
import { isRefreshing, refresh, refreshNote } from "../shared/refresh.js";
import { ago, ahead, showTime } from "../shared/times.js";
import { number, say } from "../words.js";

/**
 * @param {string} name
 * @param {Element} value
 */
function fact(name, value) {
  return element("div", {}, element("dt", {}, name), element("dd", {}, value));
}

class FeedRow {
  #name = element("bdi", { class: "title" });
  #last = element("time");
  #next = element("time");
  #backlog = element("span");
  #problem = element("p", { class: "note problem", dir: "auto" });
  #outcome = element("p", { class: "note", role: "status" });
  #refresh;
  #context;

  /**
   * @param {Context} context
   * @param {string} deviceId
   */
  constructor(context, deviceId) {
    this.#context = context;
    this.#refresh = iconButton("refresh", "", () => refresh(context, [deviceId]));
    const facts = element(
      "dl",
      {},
      fact(say("last_poll"), this.#last),
      fact(say("next_poll"), this.#next),
      fact(say("backlog"), this.#backlog),
    );
    const text = element("div", { class: "text" }, this.#name, facts, this.#problem, this.#outcome);
    this.element = element("li", { class: "scheduled" }, text, this.#refresh);
  }

  /** @param {Feed} feed */
  render(feed) {
    const { device_id, name, last_poll_at: last, next_due_at: next, backlog } = feed;
    const { hass } = this.#context;
    setText(this.#name, name);
    showTime(this.#last, last ? ago(last, hass) : say("never"), last, hass);
    showTime(this.#next, next ? ahead(next, hass) : say("not_scheduled"), next, hass);
    setText(this.#backlog, number(backlog));
    setText(this.#problem, problemOf(feed, hass));
    setText(this.#outcome, refreshNote(device_id));
    setLabel(this.#refresh, say("refresh_feed", { name }));
    setAttribute(this.#refresh, "aria-busy", String(isRefreshing(device_id)));
  }
}

export class Schedule {
  element = element("ul", { class: "schedule" });
  /** @type {Map<string, FeedRow>} */
  #rows = new Map();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * Feeds with a problem come first. Then by name, so that a refresh moves no row from under a finger.
   * @param {Snapshot<Feed>} snapshot
   */
  render({ rows }) {
    const { compare } = new Intl.Collator(this.#context.hass.locale.language, { numeric: true });
    const ordered = [...rows].sort(
      (a, b) =>
        Number(!a.error) - Number(!b.error) ||
        compare(a.name, b.name) ||
        compare(a.device_id, b.device_id),
    );
    this.#rows = new Map(
      ordered.map((feed) => {
        const row = this.#rows.get(feed.device_id) ?? new FeedRow(this.#context, feed.device_id);
        row.render(feed);
        return [feed.device_id, row];
      }),
    );
    arrange(
      this.element,
      [...this.#rows.values()].map((row) => row.element),
    );
  }
}
