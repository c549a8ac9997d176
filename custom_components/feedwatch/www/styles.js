/** The card's look. Every colour is the theme's, and every side is logical, for right-to-left. */

export const STYLES = `
  :host { display: block; height: 100%; }
  [hidden] { display: none !important; }
  * { box-sizing: border-box; }
  h2, p, ul, dl, dd { margin: 0; padding: 0; }
  ul { list-style: none; }
  ha-icon { --mdc-icon-size: 20px; display: flex; flex: none; }

  ha-card {
    display: flex; flex-direction: column; height: 100%; overflow: hidden;
    container-type: inline-size;
  }
  .body { min-height: 0; overflow-y: auto; }

  button, a {
    padding: 0; border: 0; background: none; color: inherit; font: inherit;
    text-align: start; text-decoration: none; cursor: pointer;
    -webkit-tap-highlight-color: transparent;
  }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: -2px; }
  @media (hover: hover) {
    button:hover, a:hover { background: color-mix(in srgb, currentColor 6%, transparent); }
    .open .headline:hover { background: none; }
  }

  .header {
    display: flex; flex: none; align-items: center; gap: 4px;
    min-height: 56px; padding-inline: 16px 8px;
  }
  h2 {
    display: flex; flex: 1; min-width: 0;
    color: var(--ha-card-header-color, var(--primary-text-color));
    font-size: var(--ha-font-size-xl, 20px); font-weight: var(--ha-font-weight-normal, 400);
  }
  h2 bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .count { flex: none; color: var(--secondary-text-color); }
  .round {
    display: grid; flex: none; place-items: center; width: 40px; height: 40px;
    border-radius: 50%; color: var(--secondary-text-color);
  }

  .trouble:not(:empty) {
    padding: 10px 16px;
    background: color-mix(in srgb, var(--warning-color) 16%, transparent);
  }
  .empty { padding: 16px 16px 32px; color: var(--secondary-text-color); text-align: center; }
  .empty + .action { display: flex; width: fit-content; margin: -24px auto 16px; }

  li { border-top: 1px solid var(--divider-color); }
  .text { display: flex; flex: 1; flex-direction: column; gap: 4px; min-width: 0; }
  .title { font-size: 1.07em; line-height: 1.35; overflow-wrap: anywhere; }
  .note, .byline, dt {
    color: var(--secondary-text-color); font-size: var(--ha-font-size-s, 12px);
  }
  .problem { color: var(--error-color); overflow-wrap: anywhere; }

  .headline { display: flex; align-items: center; gap: 12px; width: 100%; padding: 12px 16px; }
  .unread .title { font-weight: var(--ha-font-weight-bold, 700); }
  .item:not(.open) .title {
    display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3;
  }
  .byline { display: flex; align-items: center; gap: 6px; white-space: nowrap; }
  .feed { overflow: hidden; text-overflow: ellipsis; }
  .age { flex: none; }
  .age:has([datetime])::before { content: "·" / ""; margin-inline-end: 6px; }
  .dot {
    flex: none; width: 8px; height: 8px; border-radius: 50%;
    background: var(--primary-color); forced-color-adjust: none;
  }
  img {
    flex: none; align-self: flex-start; width: 80px; height: 60px; border-radius: 8px;
    background: var(--secondary-background-color); object-fit: cover;
  }

  .details { padding: 0 16px 8px; }
  .summary { line-height: 1.5; overflow-wrap: anywhere; white-space: pre-line; }
  .details > .note:not(:empty) { padding-block: 4px; }
  audio { display: block; width: 100%; height: 40px; margin-top: 8px; }
  .actions, .choices { display: flex; flex-wrap: wrap; }
  .actions { margin: 4px -8px 0; }
  .action, .choice {
    display: inline-flex; align-items: center; gap: 6px; min-height: 40px; padding: 0 8px;
    border-radius: 8px; color: var(--primary-color); font-weight: var(--ha-font-weight-medium, 500);
  }
  .choices { gap: 6px; padding-block: 2px 6px; }
  .choice {
    min-height: 36px; padding: 0 12px; border: 1px solid var(--divider-color); border-radius: 18px;
    color: inherit; font-size: var(--ha-font-size-s, 12px);
  }

  .scheduled { display: flex; align-items: center; padding-block: 12px; padding-inline: 16px 8px; }
  .scheduled .title { align-self: flex-start; font-weight: var(--ha-font-weight-medium, 500); }
  .scheduled .problem:empty { display: none; }
  dl { display: grid; grid-template-columns: 2fr 2fr 1fr; gap: 2px 8px; }

  .compact .header { min-height: 48px; }
  .compact .title { font-size: 1em; line-height: 1.25; }
  .compact .headline { min-height: 44px; padding-block: 4px; }
  .compact .open .headline { padding-block: 10px; }
  .compact .item:not(.open) .text { flex-direction: row; align-items: center; gap: 8px; }
  .compact .item:not(.open) .title { flex: 1; -webkit-line-clamp: 2; }
  .compact .item:not(.open) .feed, .compact .item:not(.open) .age::before { display: none; }
  .compact img { align-self: center; width: 32px; height: 32px; border-radius: 6px; }
  .compact .scheduled { padding-block: 6px; }
  .compact .scheduled .text { gap: 0; }

  @container (width < 280px) {
    .count, .age::before, .compact img, .compact .item:not(.open) .age { display: none; }
    h2 { font-size: var(--ha-font-size-l, 16px); }
    img { width: 40px; height: 40px; }
    .byline { flex-wrap: wrap; row-gap: 0; }
    dl { grid-template-columns: 1fr; }
  }
`;
