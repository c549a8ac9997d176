/** The schedule view: each feed's polls, backlog and problem. */

/** @import { Context, Feed, Snapshot } from "./types.js" */

import { run } from "./actions.js";
import { arrange, button, element, icon, setAttribute, setText } from "./dom.js";
import { ago, ahead, showTime } from "./times.js";
import { say } from "./words.js";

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
  #refresh;
  #context;

  /**
   * @param {Context} context
   * @param {string} deviceId
   */
  constructor(context, deviceId) {
    this.#context = context;
    const refresh = () => run(context.hass, "refresh", { device_id: [deviceId] });
    this.#refresh = button("round", refresh, icon("refresh"));
    const facts = element(
      "dl",
      {},
      fact(say("last_poll"), this.#last),
      fact(say("next_poll"), this.#next),
      fact(say("backlog"), this.#backlog),
    );
    const text = element("div", { class: "text" }, this.#name, facts, this.#problem);
    this.element = element("li", { class: "scheduled" }, text, this.#refresh);
  }

  /** @param {Feed} feed */
  render({ name, last_poll_at: last, next_due_at: next, backlog, error }) {
    const { hass } = this.#context;
    setText(this.#name, name);
    showTime(this.#last, last ? ago(last, hass) : say("never"), last, hass);
    showTime(this.#next, next ? ahead(next, hass) : say("not_scheduled"), next, hass);
    setText(this.#backlog, String(backlog));
    setText(this.#problem, error ?? "");
    for (const attribute of ["aria-label", "title"]) {
      setAttribute(this.#refresh, attribute, say("refresh", { name }));
    }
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
   * @param {Snapshot} snapshot
   */
  render({ feeds = [] }) {
    const { compare } = new Intl.Collator(this.#context.hass.locale.language, { numeric: true });
    const ordered = [...feeds].sort(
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
