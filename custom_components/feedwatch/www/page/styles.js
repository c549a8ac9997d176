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
  .toolbar h1 { width: 248px; padding-inline: 12px; }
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
  .sheet > ul > :first-child { border-top: 0; }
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
    .toolbar h1, .tabs ha-icon { display: none; }
    .toolbar { padding-inline: 4px; }
    .tabs a { flex: 1; justify-content: center; padding-inline: 8px; }
    .column { padding-inline: 8px; }
    .bar h2 { padding-inline-start: 8px; }
    .search { width: 100%; }
  }
`;

const DIALOG = css`
  dialog {
    width: min(480px, 100vw - 16px); max-width: none; padding: 24px 24px 0; border: 0; border-radius: 24px;
    scroll-padding-block: 16px 88px;
    background: var(--card-background-color); color: inherit; overflow-wrap: anywhere;
  }
  dialog::backdrop { background: rgb(0 0 0 / 40%); }
  form, .fields { display: flex; flex-direction: column; gap: 16px; }
  form p:empty { position: absolute; }
  .field, .field label { display: flex; flex-direction: column; gap: 4px; }
  .field :is(input, select, textarea) {
    width: 100%; min-height: 44px; padding: 10px 12px; border: 1px solid var(--outline-color);
    border-radius: 8px; background: var(--card-background-color); resize: vertical;
  }
  form .link { align-self: start; }
  summary { padding-block: 4px; cursor: pointer; }
  details > :is(.field, .option) { margin-top: 12px; }
  .option { display: flex; align-items: start; gap: 10px; }
  .option input { flex: none; width: 18px; height: 18px; margin: 2px 0 0; }
  .option .text { gap: 0; }
  .option p { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  fieldset .option { margin-top: 8px; padding: 10px; border: 1px solid var(--divider-color); border-radius: 8px; }
  fieldset .option:has(:checked) { border-color: var(--primary-color); }
  .offer legend { font-weight: var(--ha-font-weight-medium, 500); }
  .offer.fields legend { margin-bottom: 8px; }
  .copyable textarea { field-sizing: content; resize: none; word-break: break-all; }
  .copyable { display: grid; grid-template-columns: 1fr auto; align-items: end; gap: 4px; }
  .names { max-height: 30vh; overflow-y: auto; font-weight: var(--ha-font-weight-medium, 500); }
  /* The buttons and a refusal stay in view, however long the form is. */
  form footer {
    display: flex; position: sticky; bottom: 0; flex-wrap: wrap; justify-content: end; gap: 12px;
    padding-block: 8px 20px; background: var(--card-background-color);
  }
  footer .problem:not(:empty) { width: 100%; }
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
  .item:not(.unread) .headline:not(.alert) .title { color: var(--secondary-text-color); }
  .column > .choices { margin-top: -4px; padding-bottom: 10px; }
  /* It floats above the list, and so moves nothing. */
  .arrivals { display: flex; position: sticky; z-index: 1; top: 12px; align-items: start; justify-content: center; height: 0; }
  .arrivals .filled { box-shadow: 0 2px 8px rgb(0 0 0 / 30%); }

  .panes { position: relative; flex: 1; min-width: 0; }
  .reading .list { visibility: hidden; }
  .article {
    display: flex; position: absolute; inset: 0; flex-direction: column;
    background: var(--ha-card-background, var(--card-background-color));
  }
  .article .scroller { height: auto; min-height: 0; }
  .tools { display: flex; flex: none; gap: 4px; padding: 4px 8px; border-bottom: 1px solid var(--divider-color); }
  .tools .round { width: 44px; height: 44px; }
  .tools ha-icon { --mdc-icon-size: 24px; }
  .gap { flex: 1; }
  article { max-width: 720px; margin-inline: auto; padding: 20px 0 112px; }
  article header { padding-inline: 16px; }
  article header.alert { padding-block: 8px; }
  .read article .title { font-size: 1.7em; font-weight: var(--ha-font-weight-medium, 500); line-height: 1.25; }
  article .actions .action:not(.main) { color: var(--secondary-text-color); }
  article .prose { margin-top: 8px; font-size: 1.2em; line-height: 1.6; }
  article .links { padding-top: 12px; border-top: 1px solid var(--divider-color); font-size: 0.875em; }
  .keys { margin-top: 16px; text-align: center; }
  @media (hover: none) { .keys { display: none; } }

  @container (width < 760px) {
    .read { position: relative; }
    .sources, .bar h2:has(.choose) > bdi, .keys { display: none; }
    .choose { display: flex; }
    .choosing .list { overflow: hidden; }
    .choosing .sources {
      display: block; position: absolute; z-index: 2; inset: 56px 0 0; width: auto; padding-top: 0;
      border: 0; background: var(--primary-background-color);
    }
    .read article .title { font-size: 1.5em; }
    article .prose { font-size: 1.14em; }
  }
`;

const FEEDS = css`
  .feeds .search { flex: 1; max-width: 400px; margin-inline-end: auto; }
  .top { position: sticky; z-index: 1; top: 0; background: var(--primary-background-color); }
  /* It is as high as the buttons that it replaces, so that choosing a feed moves no row. */
  .selection {
    display: flex; align-items: center; gap: 8px; padding-inline-end: 8px; border-radius: 12px;
    background: color-mix(in srgb, var(--primary-color) 12%, var(--card-background-color));
    white-space: nowrap;
  }
  .chosen { flex: auto; overflow: hidden; text-overflow: ellipsis; }
  .feeds table { width: 100%; border-collapse: collapse; table-layout: fixed; }
  .feeds th, .feeds td { padding: 10px 8px; text-align: start; overflow-wrap: anywhere; }
  .feeds tr > .name:first-child { padding-inline-start: 16px; }
  .feeds tbody tr { border-top: 1px solid var(--divider-color); }
  .feeds th { font-weight: var(--ha-font-weight-medium, 500); }
  .feeds th button { display: flex; align-items: center; gap: 4px; min-height: 32px; }
  .feeds th ha-icon { --mdc-icon-size: 16px; visibility: hidden; }
  .feeds th[aria-sort] ha-icon { visibility: visible; }
  .feeds th[aria-sort="descending"] ha-icon { rotate: 180deg; }
  .feeds :is(.select, .settings) { width: 48px; padding: 0; }
  .select label { display: grid; place-items: center; height: 48px; }
  .select input { width: 18px; height: 18px; margin: 0; }
  .newest, .next { width: 128px; }
  .activity { width: 164px; }
  .activity div { display: flex; align-items: end; gap: 8px; }
  .feeds td.name a { font-weight: var(--ha-font-weight-medium, 500); }
  .feeds svg { flex: none; width: 120px; border-bottom: 1px solid var(--divider-color); fill: var(--primary-color); }
  .badge::before {
    content: ""; display: inline-block; width: 8px; height: 8px; margin-inline-end: 8px;
    border-radius: 50%; background: var(--disabled-color);
  }
  .state-fine::before { background: var(--success-color); }
  .state-held::before, .state-silent::before, .state-empty::before { background: var(--warning-color); }
  .state-failing::before { background: var(--error-color); }
  .outcome { color: var(--primary-color); }

  @container (width < 900px) {
    .feeds .search { flex-basis: 100%; max-width: none; }
    .feeds .bar { justify-content: space-between; }
    .selection { width: 100%; gap: 0; }
    .selection .action { gap: 0; padding-inline: 10px; font-size: 0; }
    .feeds table, .feeds thead, .feeds tbody { display: block; }
    .feeds thead tr { display: flex; align-items: center; justify-content: space-between; padding: 0 4px; }
    .feeds thead :is(th, .settings) {
      width: auto; padding: 4px; font-size: var(--ha-font-size-s, 12px); overflow-wrap: normal;
    }
    .feeds thead .select { flex: none; width: 40px; }
    .feeds thead .settings, .feeds th:not([aria-sort]) ha-icon { display: none; }
    .feeds tbody tr { display: grid; grid-template-columns: auto 1fr 1fr 48px 48px; gap: 4px 0; padding-block: 10px; }
    .feeds tbody td:not(.select) { width: auto; min-width: 0; padding: 0; }
    .feeds tbody tr:not(:has(.select)) { padding-inline-start: 16px; }
    .feeds tr > td.name:first-child { padding: 0; }
    .feeds tbody .select { grid-area: 1 / 1 / 3; }
    .feeds tbody .settings { grid-area: 1 / 5; }
    .feeds td.name { grid-area: 1 / 2 / 2 / 5; }
    .feeds td.state { grid-area: 2 / 2 / 3 / 6; margin-inline-end: 12px; }
    .feeds td.newest { grid-area: 3 / 2; margin-inline-end: 6px; }
    .feeds td.next { grid-area: 3 / 3; }
    .feeds td.activity { grid-area: 3 / 4 / 4 / 6; align-self: center; }
    .activity .note { display: none; }
    .feeds svg { width: 84px; }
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
  .password { display: flex; align-items: center; padding: 12px 16px; border-top: 1px solid var(--divider-color); }
  .intro { padding: 0 8px 16px; color: var(--secondary-text-color); }
  .message { max-height: 15em; overflow-y: auto; overflow-wrap: anywhere; white-space: pre-wrap; }
`;

export const STYLES = [BASE, ITEMS, FRAME, DIALOG, READ, FEEDS, OUTBOX];
