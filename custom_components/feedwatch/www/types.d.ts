/** The parts of Home Assistant's frontend that the card and the page use, and the server's messages. */

export interface Connection {
  connected: boolean;
  subscribeMessage<T>(
    onEvent: (event: T) => void,
    message: object,
    options: { resubscribe: boolean },
  ): Promise<() => Promise<void>>;
  addEventListener(type: "ready" | "disconnected", listener: () => void): void;
  removeEventListener(type: "ready" | "disconnected", listener: () => void): void;
}

type Localize = (key: string, values?: Record<string, string>) => string;

export interface State {
  state: string;
  attributes: { friendly_name?: string; supported_features?: number };
}

export interface Hass {
  language: string;
  localize: Localize;
  loadBackendTranslation(category: string, integration: string): Promise<Localize>;
  themes: { darkMode: boolean };
  enableShortcuts: boolean;
  callWS<Result>(message: { type: string; [field: string]: unknown }): Promise<Result>;
  connection: Connection;
  config: { time_zone: string; internal_url: string | null; external_url: string | null };
  locale: { language: string; time_format: string; time_zone: "local" | "server" };
  user?: { is_admin: boolean };
  states: Record<string, State | undefined>;
  entities: Record<string, { platform?: string; device_id?: string } | undefined>;
  devices: Record<string, { model: string | null } | undefined>;
  callService(
    domain: string,
    action: string,
    data: object,
    target?: Target,
    notifyOnError?: boolean,
    returnResponse?: boolean,
  ): Promise<{ response?: unknown }>;
}

/** What a refused call throws. */
export interface Failure {
  code?: string;
  message?: string;
  error?: { code: number };
  translation_domain?: string;
  translation_key?: string;
  translation_placeholders?: Record<string, string>;
}

export interface Target {
  device_id?: string[];
  label_id?: string[];
}

export interface Options {
  view: "items" | "schedule";
  title: string | undefined;
  feeds: string[];
  labels: string[];
  count: number;
  max_per_feed: number | undefined;
  rotate_seconds: number;
  pictures: boolean;
  compact: boolean;
  unread_only: boolean;
  active_only: boolean;
  skip_duplicates: boolean;
  marks: "own" | "household";
  notify_action: string | undefined;
}

/** What a row needs of its card or page. */
export interface Context {
  hass: Hass;
  options: Partial<Options>;
  isPage?: boolean;
}

export interface Alert {
  severity: "unknown" | "minor" | "moderate" | "severe" | "extreme";
  areas: string[];
  starts: string | null;
  ends: string | null;
  instruction: string | null;
}

export interface Item {
  /** Its `device_id` and its `key`, with a space between them. */
  row_id: string;
  /** Items are numbered as they are found. */
  id: number;
  alert: Alert | null;
  active: boolean;
  key: string;
  device_id: string;
  feed_name: string;
  title: string;
  summary: string;
  link: string | null;
  image: string | null;
  audio: string | null;
  time: string | null;
  duration: number | null;
  read: boolean;
  saved: boolean;
  played: boolean;
  /** How many seconds of its audio have been heard, if it was left unfinished. */
  position: number;
}

export interface WholeItem {
  content: string;
  html: string;
  links: { text: string; url: string }[];
}

export interface Troubled {
  row_id: string;
  error: string | null;
  problem: { reason: string; details: Record<string, string> } | null;
}

export interface Feed extends Troubled {
  device_id: string;
  name: string;
  last_poll_at: string | null;
  next_due_at: string | null;
  backlog: number;
}

export interface FeedInFull extends Feed {
  subentry_id: string;
  url: string;
  /** The name of each label, by its ID. */
  labels: Record<string, string>;
  unread: number;
  /** How many of its items anyone has saved. */
  saved: number;
  state: "failing" | "held" | "silent" | "empty" | "paused" | "off" | "new" | "fine";
  held_until: string | null;
  fetches_per_day: number;
  last_item_at: string | null;
  /** The usual seconds between its items, while it is silent. */
  usual_gap: number | null;
  /** Its items on each of the last 30 days, today last. */
  days: number[];
}

export interface Topic {
  subentry_id: string;
  device_id: string;
  name: string;
  unread: number;
}

export interface AppPassword {
  password_id: string;
  name: string;
  created_at: string;
  last_used_at: string | null;
}

export interface Outcome {
  result: "fine" | "failed" | "held" | "shared";
  new_items?: number;
}

export interface Call {
  action: string;
  target: Record<string, string | string[]>;
  data: Record<string, unknown>;
}

export interface Recipient extends Pick<Call, "action" | "target"> {
  /** A notify entity or action. */
  value: string;
  name: string;
}

export type Status = "waiting" | "failed" | "sent";

export interface Delivery extends Call, Troubled {
  delivery_id: string;
  name: string;
  status: Status;
  at: string;
  destination: string;
  /** It was sent by an action that reports no failure. */
  handed_over: boolean;
  /** Its data is private, and so empty. */
  reminder: boolean;
}

interface Totals {
  loaded: true;
  feed_count: number;
  /** Of items. */
  unread?: number;
  /** Of items: the value of `after` for the next page, if there is one. */
  next?: string | null;
  /** Of items: the `id` of the newest that there is. */
  newest_id?: number;
  /** Of feeds. */
  may_refresh?: boolean;
  topics?: Topic[];
  /** Of deliveries: how many there are, listed or not. */
  counts?: Record<Status, number>;
}

export interface Changes<Row> extends Totals {
  order?: string[];
  changed: Record<string, Partial<Row> | undefined>;
}

export interface Snapshot<Row> extends Totals {
  rows: Row[];
}

declare global {
  interface Window {
    feedwatchPlayer?: object;
    customCards?: {
      type: string;
      name: string;
      description: string;
      preview: boolean;
      getEntitySuggestion(hass: Hass, entityId: string): { config: object } | null;
    }[];
  }
}
