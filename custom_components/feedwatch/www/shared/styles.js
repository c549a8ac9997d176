/** The shared look. Every colour is the theme's, and every side is logical, for right-to-left. */

import { css } from "../vendor/lit.js";

export const BASE = css`
  [hidden] { display: none !important; }
  * { box-sizing: border-box; }
  h1, h2, h3, p, ul, dl, dd, fieldset, legend { margin: 0; padding: 0; }
  fieldset { min-width: 0; border: 0; }
  ul { list-style: none; }
  ha-icon { --mdc-icon-size: 20px; display: flex; flex: none; width: var(--mdc-icon-size); }

  button, a {
    padding: 0; border: 0; background: none; color: inherit; font: inherit;
    text-align: start; text-decoration: none; cursor: pointer;
    -webkit-tap-highlight-color: transparent;
  }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: -2px; }
  [tabindex="-1"]:not(h2) { outline: none; }
  @media (hover: hover) {
    button:hover, a:hover { background: color-mix(in srgb, currentColor 6%, transparent); }
    .open .headline:hover { background: none; }
  }

  .round {
    display: grid; flex: none; place-items: center; width: 40px; height: 40px;
    border-radius: 50%; color: var(--secondary-text-color);
  }
  [aria-disabled="true"], fieldset:disabled { opacity: 0.4; }
  [aria-busy="true"] ha-icon { color: var(--primary-color); animation: turn 1s linear infinite; }
  @keyframes turn { to { rotate: 1turn; } }
  @media (prefers-reduced-motion) { * { animation: none !important; } }
  .action, .choice {
    display: inline-flex; align-items: center; gap: 6px; min-height: 40px; padding: 0 8px;
    border-radius: 8px; color: var(--primary-color); font-weight: var(--ha-font-weight-medium, 500);
  }

  .text { display: flex; flex: 1; flex-direction: column; gap: 4px; min-width: 0; }
  .note, .byline, dt {
    color: var(--secondary-text-color); font-size: var(--ha-font-size-s, 12px);
  }
  .problem { color: var(--error-color); overflow-wrap: anywhere; }
  .trouble:not(:empty) {
    padding: 10px 16px;
    background: color-mix(in srgb, var(--warning-color) 16%, transparent);
  }
  .empty { padding: 16px 16px 32px; color: var(--secondary-text-color); text-align: center; }
  .empty + .action { display: flex; width: fit-content; margin: -24px auto 16px; }
  .room { position: absolute; top: 0; width: 1px; pointer-events: none; }
`;

const ALERTS = css`
  .alert { --severity: var(--warning-color); }
  .alert.minor { --severity: var(--info-color); }
  .alert.moderate { --severity: var(--yellow-color, #ffeb3b); }
  .alert.severe { --severity: var(--deep-orange-color, #ff6f22); }
  .alert.extreme { --severity: var(--error-color); }
  .alert, button.alert:hover {
    border-inline-start: 6px solid var(--severity);
    background: color-mix(in srgb, var(--severity) 12%, transparent);
  }
  .headline.alert { padding-inline-start: 10px; }
  .period { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; }
  .severity {
    padding: 0 8px; border-radius: 6px; font-weight: var(--ha-font-weight-bold, 700);
    background: color-mix(in srgb, var(--severity) 45%, transparent);
  }
  .areas, .instruction { overflow-wrap: anywhere; }
  .item:not(.open) :is(.areas, .instruction) {
    display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3;
  }
  .item:not(.open) .areas { -webkit-line-clamp: 2; }
  .instruction { font-weight: var(--ha-font-weight-medium, 500); }
`;

/** An item's body. Nothing in it is wider than its column: code and tables scroll. */
const PROSE = css`
  .prose { line-height: 1.5; overflow-wrap: anywhere; }
  .summary :is(p, ul, ol, dl, blockquote, pre, figure, details, .overflowing) { margin: 0 0 0.9em; }
  .summary > :last-child, .summary li > :last-child { margin-bottom: 0; }
  .summary :is(h1, h2, h3, h4, h5, h6) {
    display: block; width: auto; margin: 1.4em 0 0.5em; padding: 0; color: inherit;
    font-size: 1.05em; font-weight: var(--ha-font-weight-bold, 700); line-height: 1.3;
  }
  .summary :is(h1, h2) { font-size: 1.25em; }
  .summary :is(ul, ol):not(.links) { padding-inline-start: 1.6em; list-style: revert; }
  .summary dl { display: block; }
  .summary dt { color: inherit; font: inherit; font-weight: var(--ha-font-weight-bold, 700); }
  .summary dd { margin-inline-start: 1.6em; }
  .summary a[href] { color: var(--primary-color); text-decoration: underline; }
  .summary blockquote { padding-inline-start: 1em; border-inline-start: 3px solid var(--divider-color); }
  .summary hr { margin-block: 1.5em; border: 0; border-top: 1px solid var(--divider-color); }
  .summary :is(img, video), .cover { max-width: 100%; height: auto; vertical-align: middle; }
  /* Drawings with no background of their own are made for a white page. */
  .summary img { background: white; color: black; }
  .picture.large { display: block; margin-block: 0.5em; }
  .picture.zoomed { overflow-x: auto; direction: ltr; }
  .summary .zoomed img { width: auto; max-width: none; cursor: zoom-out; }
  /* A small picture is an icon or a smiley, whose title is no caption. */
  .picture:not(.large) + .hover { display: none; }
  .summary audio { width: 100%; }
  .cover { display: block; margin-bottom: 0.9em; }
  .cover.small { max-width: 160px; }
  .summary figcaption, .hover {
    display: block; margin-top: 0.4em; color: var(--secondary-text-color); font-size: 0.875em;
  }
  .embed { display: grid; place-items: center; width: fit-content; }
  .embed:has(img) > *, .embed:has(img)::after { grid-area: 1 / 1; }
  .embed:has(img)::after {
    content: "▶" / ""; padding: 8px 24px; border-radius: 12px; background: rgb(0 0 0 / 70%); color: white;
  }
  .summary :is(pre, code, kbd) {
    border-radius: 6px; background: color-mix(in srgb, currentColor 7%, transparent);
    font-family: var(--ha-font-family-code, monospace); font-size: 0.875em;
  }
  .summary pre { padding: 12px; direction: ltr; line-height: 1.45; tab-size: 4; }
  .summary pre code { background: none; font-size: inherit; }
  .summary pre, .overflowing { overflow-x: auto; overflow-wrap: normal; }
  .summary table { border-collapse: collapse; }
  .summary :is(th, td) { padding: 4px 8px; text-align: start; vertical-align: top; }
  .summary table:not(.layout) > * > tr + tr, .summary thead + tbody { border-top: 1px solid var(--divider-color); }
  .summary table:not(.layout) { font-size: 0.9em; }
  .long { min-width: 15em; }
  .layout, .layout > *, .layout > * > tr, .summary .layout > * > tr > * {
    display: block; min-width: 0; padding: 0; overflow-wrap: anywhere;
  }
  .links li { padding-block: 3px; }
`;

export const ITEMS = css`${ALERTS}${PROSE}
  .item { border-top: 1px solid var(--divider-color); }
  .title { font-size: 1.07em; line-height: 1.35; overflow-wrap: anywhere; }
  .headline { display: flex; align-items: center; gap: 12px; width: 100%; padding: 12px 16px; }
  .unread .title { font-weight: var(--ha-font-weight-bold, 700); }
  .item:not(.open) .title {
    display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3;
  }
  .byline { display: flex; align-items: center; gap: 6px; white-space: nowrap; }
  .byline:has(.episode) { flex-wrap: wrap; row-gap: 0; }
  .feed { max-width: calc(100% - 14px); overflow: hidden; text-overflow: ellipsis; }
  .age, .episode { flex: none; }
  .age::before, .episode::before { content: "·" / ""; margin-inline-end: 6px; }
  .saved ha-icon { --mdc-icon-size: 14px; color: var(--primary-color); }
  .dot {
    flex: none; width: 8px; height: 8px; border-radius: 50%;
    background: var(--primary-color); forced-color-adjust: none;
  }
  .headline img {
    flex: none; align-self: flex-start; width: 80px; height: 60px; border-radius: 8px;
    background: var(--secondary-background-color); object-fit: cover;
  }

  .details { padding: 0 16px 8px; }
  .more { min-height: 32px; margin-inline: -8px; }
  .link { color: var(--primary-color); }
  .actions, .choices, .result { display: flex; flex-wrap: wrap; align-items: center; }
  .actions { margin: 4px -8px 0; }
  .choices { gap: 6px; padding-block: 2px 6px; }
  .choice {
    min-height: 36px; padding: 0 12px; border: 1px solid var(--divider-color); border-radius: 18px;
    color: inherit; font-size: var(--ha-font-size-s, 12px); overflow-wrap: anywhere;
  }
`;
