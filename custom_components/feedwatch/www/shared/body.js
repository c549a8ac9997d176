/**
 * An item's HTML as elements. The server has sanitised it. A script here would have the user's
 * rights, so nothing parsed is shown: the elements are made anew, from a list of what is allowed.
 */

/** @import { Hass } from "../types.js" */

import { directionOf, foreignAddress } from "./dom.js";

const TAGS = new Set(
  `p div span h1 h2 h3 h4 h5 h6 br hr a img figure figcaption ul ol li dl dt dd blockquote pre code
  kbd table caption thead tbody tfoot tr th td details summary audio video source b strong i em u s
  del ins mark small sub sup q cite abbr ruby rt rp`.split(/\s+/),
);
const MEDIA = new Set(["img", "audio", "video"]);
const PLAIN_ATTRIBUTES = "alt title width height colspan rowspan start reversed dir lang".split(
  " ",
);
const ADDRESSES = ["href", "src", "poster"];
const BLOCKS = "p, h1, h2, h3, h4, h5, h6, ul, ol, dl, blockquote, figcaption, table";
const VIMEO = "https://vimeo.com/";
const LONG_CELL = 60;
const LARGE_PX = 120;
const PLAYER = { controls: "", preload: "none" };
/** @type {Record<string, Record<string, string> | undefined>} */
const ADDED_ATTRIBUTES = {
  a: { target: "_blank", rel: "noopener noreferrer" },
  img: { loading: "lazy", referrerpolicy: "no-referrer" },
  audio: PLAYER,
  video: PLAYER,
};

/** @type {(original: Element, hass: Hass) => HTMLElement} */
function emptyCopy(original, hass) {
  const copy = document.createElement(original.localName);
  // An address comes last, since a picture starts to load when it has one.
  const attributes = [
    ...Object.entries(ADDED_ATTRIBUTES[copy.localName] ?? {}),
    ...PLAIN_ATTRIBUTES.map((name) => [name, original.getAttribute(name)]),
    ...ADDRESSES.map((name) => [name, foreignAddress(original.getAttribute(name), hass)]),
  ];
  for (const [name, value] of attributes) {
    if (name && typeof value === "string") copy.setAttribute(name, value);
  }
  if (original.matches("a.embed")) copy.className = "embed";
  if (copy.matches(BLOCKS) && !copy.dir) copy.dir = directionOf(original.textContent ?? "");
  return copy;
}

/** @type {(tag: string, kind: string, content: Node | string) => HTMLElement} */
function wrapped(tag, kind, content) {
  const wrapper = Object.assign(document.createElement(tag), { className: kind });
  wrapper.append(content);
  return wrapper;
}

/**
 * A large picture stands apart from the text. Home Assistant allows no pinching, so a tap shows it
 * in its full size.
 * @param {HTMLImageElement} picture
 */
function framed(picture) {
  const frame = wrapped("span", "picture", picture);
  const measure = () => {
    const width = Number(picture.getAttribute("width")) || picture.naturalWidth;
    frame.classList.toggle("large", width >= LARGE_PX);
  };
  measure();
  picture.addEventListener("load", measure);
  picture.addEventListener("click", ({ offsetX }) => {
    if (picture.closest("a[href]")) return;
    const share = offsetX / picture.width;
    frame.classList.toggle("zoomed", picture.naturalWidth > picture.width);
    frame.scrollLeft = share * picture.width - offsetX;
  });
  return frame;
}

/**
 * A phone has no hover, so a picture's title stands below it: a comic's last line is there.
 * @param {HTMLImageElement} picture
 */
function captioned(picture) {
  if (!picture.src) return [];
  // A file's name is no caption.
  const caption = /\s/.test(picture.title) ? [wrapped("span", "hover", picture.title)] : [];
  return [framed(picture), ...caption];
}

/**
 * A table that only arranges things, as in a newsletter, is set as blocks. One of data scrolls,
 * before a sentence in it is squeezed to a word a line.
 * @param {HTMLTableElement} table
 */
function fitted(table) {
  const rows = [...table.rows].map((row) => [...row.cells]);
  const cells = rows.flat();
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const hasHead = cells.some((cell) => cell.localName === "th");
  const arranges = table.querySelector(columns === 2 && !hasHead ? "table, img" : "table");
  if (columns < 2 || arranges) table.className = "layout";
  for (const cell of cells) cell.classList.toggle("long", cell.textContent.length > LONG_CELL);
  return wrapped("div", "overflowing", table);
}

/**
 * A Vimeo video's picture does not follow from its address, so Vimeo is asked. If it does not
 * answer, the link stays as it is.
 * @type {(link: HTMLAnchorElement, hass: Hass) => Promise<void>}
 */
async function addVimeoPicture(link, hass) {
  const query = new URLSearchParams({ url: link.href, width: "640" });
  const video = await fetch(`${VIMEO}api/oembed.json?${query}`, { referrerPolicy: "no-referrer" })
    .then((answer) => answer.json())
    .catch(() => undefined);
  const src = foreignAddress(video?.thumbnail_url ?? null, hass);
  if (!src) return;
  const picture = Object.assign(new Image(), { referrerPolicy: "no-referrer", src });
  picture.alt = video.title ?? link.textContent;
  link.replaceChildren(framed(picture));
}

/** @type {(node: Node, hass: Hass, media: boolean) => (Node | string)[]} */
function copyOf(node, hass, media) {
  if (!(node instanceof Element)) return node instanceof Text ? [node.data] : [];
  if (node.matches("script, style") || (!media && MEDIA.has(node.localName))) return [];
  const children = [...node.childNodes].flatMap((child) => copyOf(child, hass, media));
  if (!TAGS.has(node.localName)) return children;
  const copy = emptyCopy(node, hass);
  for (const child of children) copy.append(child);
  if (copy instanceof HTMLImageElement) return captioned(copy);
  return [copy instanceof HTMLTableElement ? fitted(copy) : copy];
}

/**
 * @param {string} markup
 * @param {Hass} hass
 * @param {boolean} media whether pictures, audio and video are shown
 */
export function bodyOf(markup, hass, media) {
  // A parsed document runs nothing and loads nothing.
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  const parts = document.createDocumentFragment();
  for (const part of copyOf(body, hass, media)) parts.append(part);
  for (const link of media ? parts.querySelectorAll("a") : []) {
    if (link.matches(`.embed[href^="${VIMEO}"]`)) void addVimeoPicture(link, hass);
  }
  return [...parts.childNodes];
}
