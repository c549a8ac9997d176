/** The card's look. */

import { BASE, ITEMS } from "../shared/styles.js";
import { css } from "../vendor/lit.js";

export const STYLES = css`${BASE}${ITEMS}
  :host { display: block; position: relative; height: 100%; }
  ha-card {
    display: flex; flex-direction: column; height: 100%; overflow: hidden;
    container-type: inline-size;
  }
  .body { min-height: 0; overflow-y: auto; }

  .header {
    display: flex; flex: none; align-items: center; gap: 4px;
    min-height: 56px; padding-inline: 16px 8px;
  }
  .header h2 {
    display: flex; flex: 1; min-width: 0;
    color: var(--ha-card-header-color, var(--primary-text-color));
    font-size: var(--ha-font-size-xl, 20px); font-weight: var(--ha-font-weight-normal, 400);
  }
  .header bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .count { flex: none; color: var(--secondary-text-color); }

  /* All rows share one cell, so the card keeps the height of the tallest. */
  .rotating { display: grid; grid-template-columns: 100%; }
  .rotating > .item { grid-area: 1 / 1; }
  .rotating > .item:not(.current) { visibility: hidden; }
  .rotating > .item:not(.open) .headline { height: 100%; }
  .rotating > .current .headline { animation: appear 0.6s; }
  .rotating .title { font-size: 1.3em; }
  @keyframes appear { from { opacity: 0; } }

  .scheduled {
    display: flex; align-items: center; padding-block: 12px; padding-inline: 16px 8px;
    border-top: 1px solid var(--divider-color);
  }
  .scheduled .title { align-self: flex-start; font-weight: var(--ha-font-weight-medium, 500); }
  .scheduled .note:empty { position: absolute; }
  .scheduled dl { display: grid; grid-template-columns: 2fr 2fr 1fr; gap: 2px 8px; }

  .compact .header { min-height: 48px; }
  .compact .title { font-size: 1em; line-height: 1.25; }
  .compact .headline { min-height: 44px; padding-block: 4px; }
  .compact .open .headline { padding-block: 10px; }
  .compact .item:not(.open) .headline:not(.alert) .text { flex-direction: row; align-items: center; gap: 8px; }
  .compact .item:not(.open) .title { flex: 1; -webkit-line-clamp: 2; }
  .compact .item:not(.open) :is(.feed, .episode), .compact .item:not(.open) .age::before {
    display: none;
  }
  .compact .headline img { align-self: center; width: 32px; height: 32px; border-radius: 6px; }
  .compact .scheduled { padding-block: 6px; }
  .compact .scheduled .text { gap: 0; }

  @container (width < 280px) {
    .count, .age::before, .compact .headline img, .compact .item:not(.open) .age { display: none; }
    .header h2 { font-size: var(--ha-font-size-l, 16px); }
    .headline img { width: 40px; height: 40px; }
    .byline { flex-wrap: wrap; row-gap: 0; }
    .scheduled dl { grid-template-columns: 1fr; }
  }
`;
