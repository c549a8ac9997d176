/** What an open item shows: its summary, its audio and its actions. */

/** @import { Context, Item } from "./types.js" */

import { element, icon, setAttribute, setText, webAddress } from "./dom.js";
import { Reminder } from "./reminder.js";
import { say } from "./words.js";

export class ItemDetails {
  #summary = element("p", { class: "summary", dir: "auto" });
  // Audio has no referrer policy of its own. The frontend's page sends none to other sites.
  #audio = element("audio", { controls: "", preload: "none" });
  #audioNote = element("p", { class: "note problem", role: "status" });
  #link = element(
    "a",
    { class: "action", target: "_blank", rel: "noopener noreferrer" },
    icon("open-in-new"),
    say("open_link"),
  );
  #reminder;

  /**
   * @param {Context} context
   * @param {() => Item} item
   */
  constructor(context, item) {
    this.#reminder = new Reminder(context, item);
    this.#audio.addEventListener("error", () => setText(this.#audioNote, say("audio_failed")));
    this.#audio.addEventListener("loadstart", () => setText(this.#audioNote, ""));
    this.element = element(
      "div",
      { class: "details" },
      this.#summary,
      this.#audio,
      this.#audioNote,
      element("div", { class: "actions" }, this.#link, this.#reminder.button),
      this.#reminder.choices,
      this.#reminder.confirmation,
    );
  }

  /** @param {Item} item */
  render(item) {
    const link = webAddress(item.link);
    const audio = webAddress(item.audio);
    setText(this.#summary, item.summary || (audio ? "" : say("no_summary")));
    this.#summary.classList.toggle("note", !item.summary);
    setAttribute(this.#link, "href", link);
    this.#link.hidden = !link;
    // Some podcasts give an episode a new address at every poll, which must not interrupt it.
    if ((this.#audio.paused && this.#audio.played.length === 0) || this.#audio.error) {
      setAttribute(this.#audio, "src", audio);
      this.#audio.hidden = !audio;
    }
    setAttribute(this.#audio, "aria-label", say("audio_of", { title: item.title }));
    this.#reminder.render();
  }

  pause() {
    this.#audio.pause();
  }
}
