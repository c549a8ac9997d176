/** The page's look. */

import { BASE, ITEMS } from "../shared/styles.js";
import { css } from "../vendor/lit.js";

const FRAME = css`
  :host { display: block; }
  .page {
    display: flex; flex-direction: column; container-type: inline-size; color-scheme: light;
    height: calc(100dvh - var(--safe-area-inset-top, 0px) - var(--safe-area-inset-bottom, 0px));
    background: var(--primary-background-color); color: var(--primary-text-color);
  }
  .page.dark { color-scheme: dark; }
  .toolbar {
    display: flex; flex: none; align-items: center; height: var(--header-height, 56px);
    padding-inline: 12px; border-bottom: 1px solid var(--divider-color);
    background: var(--app-header-background-color); color: var(--app-header-text-color);
  }
  h1, h2 { font-size: var(--ha-font-size-xl, 20px); font-weight: var(--ha-font-weight-normal, 400); }
  h1 { width: 248px; padding-inline: 12px; }
  h3 { color: var(--secondary-text-color); font: inherit; font-weight: var(--ha-font-weight-medium, 500); }
  .tabs { display: flex; flex: 1; justify-content: center; min-width: 0; height: 100%; }
  .tabs a {
    display: flex; align-items: center; gap: 8px; padding: 2px 24px 0;
    border-bottom: 2px solid transparent; white-space: nowrap;
  }
  .tabs [aria-current] { border-color: currentColor; font-weight: var(--ha-font-weight-medium, 500); }
  main { flex: 1; min-height: 0; }

  .scroller { position: relative; flex: 1; min-width: 0; height: 100%; overflow-y: auto; }
  /* The room at the end is for the player. */
  .column { max-width: 792px; margin-inline: auto; padding: 0 16px 112px; }
  .wide { max-width: 1200px; }
  .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; min-height: 72px; padding-block: 12px; }
  .bar h2 { display: flex; flex: 1; min-width: 0; }
  .bar h2 bdi, .sources bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .sheet {
    overflow: clip; border: 1px solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--ha-card-background, var(--card-background-color));
  }
  .sheet li:first-child { border-top: 0; }
  .empty { padding-block: 32px; }
  .pager { display: flex; }
  .pager .action { margin-top: 8px; }
  .actions .action { gap: 4px; min-height: 36px; font-size: var(--ha-font-size-s, 12px); }
  .actions ha-icon { --mdc-icon-size: 16px; }
  .older { margin-inline-start: auto; }
  .count { color: var(--secondary-text-color); font-size: var(--ha-font-size-s, 12px); }
  .filled {
    display: inline-flex; align-items: center; gap: 6px; min-height: 40px; padding: 0 16px;
    border-radius: 20px; font-weight: var(--ha-font-weight-medium, 500);
  }
  .filled, button.filled:hover { background: var(--primary-color); color: var(--text-primary-color); }
  .filled.danger, button.danger:hover { background: var(--error-color); }
  .filled:focus-visible { outline-offset: 2px; }
  .filled:disabled { opacity: 0.6; }

  input, select, textarea { color: inherit; font: inherit; accent-color: var(--primary-color); }
  .search {
    display: flex; align-items: center; gap: 8px; width: 240px; height: 40px; padding-inline: 12px;
    border: 1px solid var(--divider-color); border-radius: 10px;
    background: var(--card-background-color);
  }
  .search ha-icon { color: var(--secondary-text-color); }
  .search:focus-within { border-color: var(--primary-color); }
  .search input { flex: 1; min-width: 0; padding: 0; border: 0; outline: 0; background: none; }

  @container (width < 760px) {
    h1, .tabs ha-icon { display: none; }
    .toolbar { padding-inline: 4px; }
    .tabs a { flex: 1; justify-content: center; padding-inline: 8px; }
    .column { padding-inline: 8px; }
    .bar h2 { padding-inline-start: 8px; }
    .search { width: 100%; }
  }
`;

const DIALOG = css`
  dialog {
    width: min(480px, 100vw - 16px); max-width: none; padding: 24px; border: 0; border-radius: 24px;
    background: var(--card-background-color); color: inherit; overflow-wrap: anywhere;
  }
  dialog::backdrop { background: rgb(0 0 0 / 40%); }
  form { display: flex; flex-direction: column; gap: 16px; }
  form p:empty { position: absolute; }
  .field, .field label { display: flex; flex-direction: column; gap: 4px; }
  .field :is(input, select, textarea) {
    width: 100%; min-height: 44px; padding: 10px 12px; border: 1px solid var(--outline-color);
    border-radius: 8px; background: var(--card-background-color); resize: vertical;
  }
  form .link { align-self: start; }
  .names { max-height: 30vh; overflow-y: auto; font-weight: var(--ha-font-weight-medium, 500); }
  .buttons { display: flex; flex-wrap: wrap; justify-content: end; gap: 12px; }
`;

const READ = css`
  .read { display: flex; height: 100%; }
  .sources {
    flex: none; width: 260px; padding: 16px 8px 112px; overflow-y: auto;
    border-inline-end: 1px solid var(--divider-color);
  }
  .sources h3 { padding: 20px 12px 4px; font-size: var(--ha-font-size-s, 12px); }
  .sources a {
    display: flex; align-items: center; gap: 12px; height: 40px; padding-inline: 12px;
    border-radius: 8px; content-visibility: auto;
  }
  .sources ha-icon { color: var(--secondary-text-color); }
  .sources .count { margin-inline-start: auto; }
  .sources [aria-current], .choice[aria-pressed="true"] {
    background: color-mix(in srgb, var(--primary-color) 14%, transparent);
    font-weight: var(--ha-font-weight-medium, 500);
  }
  .choose { display: none; align-items: center; gap: 4px; min-width: 0; min-height: 40px; }
  .read .title { font-size: 1.14em; }
  .read .unread .title { font-weight: var(--ha-font-weight-medium, 500); }
  .read .item:not(.unread, .open) .title { color: var(--secondary-text-color); }
  .read .open .title { font-size: 1.43em; font-weight: var(--ha-font-weight-medium, 500); }
  .read .open .headline { padding-block: 16px 4px; }
  .read .open .headline:focus-visible { outline-color: transparent; }
  .read .open:has(.headline:focus-visible) { box-shadow: inset 3px 0 var(--primary-color); }
  .read .details { padding-bottom: 24px; }
  .read .actions { margin-top: 0; }
  .read .actions .action:not(.main) { color: var(--secondary-text-color); }
  .read .prose { max-width: 42em; margin-top: 8px; font-size: 1.14em; line-height: 1.6; }
  .read .links { padding-top: 12px; border-top: 1px solid var(--divider-color); font-size: 0.875em; }
  .keys { margin-top: 16px; text-align: center; }
  @media (hover: none) { .keys { display: none; } }

  @container (width < 760px) {
    .read { position: relative; }
    .sources, .read h2 > bdi, .keys { display: none; }
    .choose { display: flex; }
    .choosing .scroller { overflow: hidden; }
    .choosing .sources {
      display: block; position: absolute; z-index: 1; inset: 56px 0 0; width: auto; padding-top: 0;
      border: 0; background: var(--primary-background-color);
    }
    .read .open .title { font-size: 1.29em; }
  }
`;

const FEEDS = css`
  .feeds .search { flex: 1; max-width: 400px; margin-inline-end: auto; }
  /* The selection's buttons lie over the bar, so that choosing a feed moves no row. */
  .top {
    display: grid; position: sticky; z-index: 1; top: 0; grid-template-columns: 100%;
    background: var(--primary-background-color);
  }
  .top > * { grid-area: 1 / 1; }
  .selection {
    display: flex; flex-wrap: wrap; align-items: center; gap: 0 8px; margin-block: 12px;
    padding-inline: 16px 8px; border-radius: 12px;
    background: color-mix(in srgb, var(--primary-color) 12%, var(--card-background-color));
  }
  .top:has(.selection) .bar > * { visibility: hidden; }
  .chosen { flex: auto; }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; }
  th, td { padding: 10px 8px; text-align: start; overflow-wrap: anywhere; }
  tr > .name:first-child { padding-inline-start: 16px; }
  tbody tr { border-top: 1px solid var(--divider-color); }
  th { font-weight: var(--ha-font-weight-medium, 500); }
  th button { display: flex; align-items: center; gap: 4px; min-height: 32px; }
  th ha-icon { --mdc-icon-size: 16px; visibility: hidden; }
  th[aria-sort] ha-icon { visibility: visible; }
  th[aria-sort="descending"] ha-icon { rotate: 180deg; }
  .select, .settings { width: 48px; padding: 0; }
  .select label { display: grid; place-items: center; height: 48px; }
  .select input { width: 18px; height: 18px; margin: 0; }
  .newest, .next { width: 140px; }
  .activity { width: 180px; }
  .activity div { display: flex; align-items: end; gap: 8px; }
  td.name a { font-weight: var(--ha-font-weight-medium, 500); }
  svg { flex: none; width: 120px; border-bottom: 1px solid var(--divider-color); fill: var(--primary-color); }
  .badge::before {
    content: ""; display: inline-block; width: 8px; height: 8px; margin-inline-end: 8px;
    border-radius: 50%; background: var(--disabled-color);
  }
  .fine::before { background: var(--success-color); }
  .held::before, .silent::before { background: var(--warning-color); }
  .failing::before { background: var(--error-color); }
  .outcome { color: var(--primary-color); }

  @container (width < 900px) {
    .feeds .search { flex-basis: 100%; max-width: none; }
    .feeds .bar { justify-content: space-between; }
    .selection { margin-block: 8px; }
    table, thead, tbody { display: block; }
    thead tr { display: flex; align-items: center; justify-content: space-between; padding: 0 4px; }
    thead :is(th, .settings) {
      width: auto; padding: 4px; font-size: var(--ha-font-size-s, 12px); overflow-wrap: normal;
    }
    thead .select { flex: none; width: 40px; }
    thead .settings, th:not([aria-sort]) ha-icon { display: none; }
    tbody tr { display: grid; grid-template-columns: auto 1fr 1fr 48px 48px; gap: 4px 0; padding-block: 10px; }
    tbody td:not(.select) { width: auto; min-width: 0; padding: 0; }
    tbody tr:not(:has(.select)) { padding-inline-start: 16px; }
    tr > td.name:first-child { padding: 0; }
    tbody .select { grid-area: 1 / 1 / 3; }
    tbody .settings { grid-area: 1 / 5; }
    td.name { grid-area: 1 / 2 / 2 / 5; }
    td.state { grid-area: 2 / 2 / 3 / 6; margin-inline-end: 12px; }
    td.newest { grid-area: 3 / 2; margin-inline-end: 6px; }
    td.next { grid-area: 3 / 3; }
    td.activity { grid-area: 3 / 4 / 4 / 6; align-self: center; }
    .activity .note { display: none; }
    svg { width: 84px; }
    :is(td.newest, td.next)::before {
      content: attr(data-label); display: block;
      color: var(--secondary-text-color); font-size: var(--ha-font-size-s, 12px);
    }
  }
`;

const OUTBOX = css`
  .outbox h3 { padding: 0 4px 8px; }
  .outbox h3 .count { margin-inline-start: 8px; }
  .outbox section { margin-bottom: 24px; }
  .delivery { padding: 12px 16px 4px; border-top: 1px solid var(--divider-color); }
  .delivery .title { font-weight: var(--ha-font-weight-medium, 500); }
  .facts { display: flex; flex-wrap: wrap; gap: 0 12px; margin-bottom: 4px; overflow-wrap: anywhere; }
  .facts time { color: var(--primary-text-color); }
  .message { max-height: 15em; overflow-y: auto; overflow-wrap: anywhere; white-space: pre-wrap; }
`;

export const STYLES = [BASE, ITEMS, FRAME, DIALOG, READ, FEEDS, OUTBOX];
