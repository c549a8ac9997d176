/** Loaded on every page. Defines the card and its editor, and lists the card in the picker. */

const CARD = "feedwatch-card";

async function register() {
  // As it starts, the frontend replaces `customElements` and `HTMLElement`, and this module may run
  // first. So no class may be made before the root element is defined. Cast has no such element,
  // and loads its resources late enough.
  if (document.querySelector("home-assistant")) {
    await customElements.whenDefined("home-assistant");
  }
  const [{ FeedwatchCard }, { EDITOR, FeedwatchEditor, feedOf }, { say }] = await Promise.all([
    import("./card/card.js"),
    import("./card/editor.js"),
    import("./words.js"),
  ]);
  // A dashboard resource loads this module a second time, from another address.
  if (customElements.get(CARD)) return;
  customElements.define(EDITOR, FeedwatchEditor);
  customElements.define(CARD, FeedwatchCard);
  window.customCards ??= [];
  window.customCards.push({
    type: CARD,
    name: say("card_name"),
    // The user's language may not be known yet.
    get description() {
      return say("card_description");
    },
    preview: true,
    getEntitySuggestion(hass, entityId) {
      const feed = feedOf(hass, entityId);
      const config = { type: `custom:${CARD}`, ...FeedwatchCard.getStubConfig(), feeds: [feed] };
      return feed ? { config } : null;
    },
  });
}

register().catch((error) => console.error("The Feedwatch card could not be loaded", error));

export {};
