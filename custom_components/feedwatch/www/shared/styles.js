/** The shared look. Every colour is the theme's, and every side is logical, for right-to-left. */

import { css } from "../vendor/lit.js";

export const BASE = css`
  [hidden] { display: none !important; }
  * { box-sizing: border-box; }
  h1, h2, h3, p, ul, dl, dd { margin: 0; padding: 0; }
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

export const ITEMS = css`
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
  img {
    flex: none; align-self: flex-start; width: 80px; height: 60px; border-radius: 8px;
    background: var(--secondary-background-color); object-fit: cover;
  }

  .details { padding: 0 16px 8px; }
  .prose { line-height: 1.5; overflow-wrap: anywhere; }
  .summary p + p, .links { margin-top: 0.8em; }
  .more { min-height: 32px; margin-inline: -8px; }
  .link { color: var(--primary-color); }
  .links li { padding-block: 3px; }
  .actions, .choices, .reminder { display: flex; flex-wrap: wrap; align-items: center; }
  .actions { margin: 4px -8px 0; }
  .choices { gap: 6px; padding-block: 2px 6px; }
  .choice {
    min-height: 36px; padding: 0 12px; border: 1px solid var(--divider-color); border-radius: 18px;
    color: inherit; font-size: var(--ha-font-size-s, 12px); overflow-wrap: anywhere;
  }
`;
