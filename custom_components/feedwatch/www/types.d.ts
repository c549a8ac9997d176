/** The parts of Home Assistant's frontend that the card uses, and the subscription's messages. */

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

export interface Hass {
  connection: Connection;
  config: { time_zone: string };
  locale: { language: string; time_format: string; time_zone: "local" | "server" };
  user?: { is_admin: boolean };
  services: Record<string, Record<string, unknown> | undefined>;
  states: Record<string, object | undefined>;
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
  pictures: boolean;
  compact: boolean;
  unread_only: boolean;
  notify_action: string | undefined;
}

/** What a row needs of its card. */
export interface Context {
  hass: Hass;
  options: Options;
  redraw(): void;
}

export interface Item {
  key: string;
  device_id: string;
  feed_name: string;
  title: string;
  summary: string;
  link: string | null;
  image: string | null;
  audio: string | null;
  time: string | null;
  read: boolean;
}

export interface Feed {
  device_id: string;
  name: string;
  last_poll_at: string | null;
  next_due_at: string | null;
  backlog: number;
  error: string | null;
}

export interface Snapshot {
  loaded: true;
  feed_count: number;
  unread: number;
  items?: Item[];
  feeds?: Feed[];
}

export interface FormElement extends HTMLElement {
  hass: Hass;
  data: object;
  schema: object[];
  computeLabel(field: { label: string }): string;
  computeHelper(field: { helper?: string }): string | undefined;
}

declare global {
  interface Window {
    customCards?: {
      type: string;
      name: string;
      description: string;
      preview: boolean;
      getEntitySuggestion(hass: Hass, entityId: string): { config: object } | null;
    }[];
  }
  interface HTMLElementTagNameMap {
    "ha-card": HTMLElement;
    "ha-icon": HTMLElement;
    "ha-form": FormElement;
  }
}
