/** What "Add a feed" asks about a feed of alerts: where, and from which severity. */

import { html } from "../vendor/lit.js";
import { say } from "../words.js";
import { field } from "./dialog.js";

/** @typedef {{ areas: string[], passing: number, total: number }} Alerts */

const SEVERITIES = /** @type {const} */ (["minor", "moderate", "severe", "extreme"]);

/** One object serves for as long as the address stays, so that the fields keep what was typed. */
export class AlertQuestions {
  /** @type {{ places: string[], distance_km?: number, severity?: string }} */
  answers = { places: [] };
  /** Whether the count that is shown is that of the answers. */
  counted = true;
  #placeFields = 1;

  /** @param {Alerts} alerts */
  constructor(alerts) {
    this.alerts = alerts;
  }

  /** @param {Alerts} alerts */
  recounted(alerts) {
    [this.alerts, this.counted] = [alerts, true];
    return this;
  }

  /** @param {{ currentTarget: HTMLFieldSetElement }} event */
  #onInput = ({ currentTarget }) => {
    const controls = /** @type {HTMLInputElement[]} */ ([...currentTarget.elements]);
    const values = controls.map(({ value }) => value.trim());
    const [distance, severity] = values.splice(-2);
    if (values.at(-1)) this.#placeFields += 1;
    const places = values.filter(Boolean);
    this.answers = { places, distance_km: Number(distance) || undefined, severity };
    this.counted = this.alerts.total === 0;
  };

  render() {
    const { areas, passing, total } = this.alerts;
    const place = html`<input list="areas" aria-label=${say("alert_where")} dir="auto">`;
    const distance = html`<input type="number" min="1" max="20000">`;
    const levels = SEVERITIES.map(
      (level) => html`<option value=${level}>${say(`severity_${level}`)}</option>`,
    );
    return html`
      <fieldset class="offer fields" @input=${this.#onInput}>
        <legend>${say("holds_alerts")}</legend>
        ${field(say("alert_where"), Array(this.#placeFields).fill(place), say("alert_where_help"))}
        <datalist id="areas">${areas.map((area) => html`<option value=${area}></option>`)}</datalist>
        ${field(say("alert_distance"), distance)}
        ${field(say("alert_severity"), html`<select>${levels}</select>`)}
        <p role="status">${this.counted ? say("alerts_passing", { passing, total }) : ""}</p>
      </fieldset>`;
  }
}
