/** A subscription to what a view shows, which outlasts lost connections and restarts. */

/** @import { Changes, Connection, Snapshot } from "../types.js" */

import { say } from "../words.js";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

/**
 * The connection's own resubscribing tries once, and after a restart that is before Feedwatch has
 * registered its command. This one keeps trying.
 * @template Row
 */
export class Subscription {
  /** @type {Snapshot<Row> | undefined} A row that is as before is the same object. */
  snapshot;
  /** Why the snapshot may be out of date. */
  trouble = "";
  #connection;
  #request;
  #onChange;
  #retryMs = FIRST_RETRY_MS;
  /** @type {number | undefined} */
  #timer;
  /** @type {{ unsubscribe?: () => Promise<void> } | undefined} The attempt on the open socket. */
  #attempt;
  #closed = false;
  /** @type {Map<string, Row>} */
  #rows = new Map();

  /**
   * @param {Connection} connection
   * @param {object} request the fields of `feedwatch/subscribe`
   * @param {() => void} onChange
   */
  constructor(connection, request, onChange) {
    this.#connection = connection;
    this.#request = { type: "feedwatch/subscribe", ...request };
    this.#onChange = onChange;
    connection.addEventListener("ready", this.#onReady);
    connection.addEventListener("disconnected", this.#onDisconnected);
    if (connection.connected) this.#subscribe();
    else this.#onDisconnected();
  }

  close() {
    this.#closed = true;
    this.#connection.removeEventListener("ready", this.#onReady);
    this.#connection.removeEventListener("disconnected", this.#onDisconnected);
    clearTimeout(this.#timer);
    // It fails only if the socket closes, which ends the subscription too.
    this.#attempt?.unsubscribe?.().catch(() => {});
  }

  /** On a new socket the frontend first unsubscribes by ids of the old one, which ours may have. */
  #onReady = () => {
    this.#timer = setTimeout(this.#subscribe);
  };

  #subscribe = async () => {
    /** @type {{ unsubscribe?: () => Promise<void> }} */
    const attempt = {};
    this.#attempt = attempt;
    try {
      attempt.unsubscribe = await this.#connection.subscribeMessage(this.#onEvent, this.#request, {
        resubscribe: false,
      });
      if (this.#closed) this.close();
    } catch (error) {
      if (!this.#closed && this.#attempt === attempt) this.#onRefused(error);
    }
  };

  /** @param {Changes<Row> | { loaded: false }} event */
  #onEvent = (event) => {
    if (this.#closed) return;
    if (event.loaded) this.#apply(event);
    this.#report(event.loaded ? "" : say("not_loaded"));
  };

  /** @param {Changes<Row>} changes */
  #apply({ order = [...this.#rows.keys()], changed, ...totals }) {
    const before = this.#rows;
    this.#rows = new Map(
      order.map((id) => {
        const [was, now] = [before.get(id), changed[id]];
        return [id, /** @type {Row} */ (now ? { ...was, ...now, row_id: id } : was)];
      }),
    );
    this.snapshot = { ...totals, rows: [...this.#rows.values()] };
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = trouble;
    this.#onChange();
  }

  /** @param {unknown} error */
  #onRefused(error) {
    const { code } = /** @type {{ code?: string }} */ (error);
    this.#report(say(code === "unknown_command" ? "not_loaded" : "failed"));
    this.#timer = setTimeout(this.#subscribe, this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #onDisconnected = () => {
    // The next socket reuses the ids, so unsubscribing there would end somebody else's subscription.
    this.#attempt = undefined;
    this.#retryMs = FIRST_RETRY_MS;
    clearTimeout(this.#timer);
    this.#report(say("offline"));
  };
}
