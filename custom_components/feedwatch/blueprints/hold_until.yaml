blueprint:
  name: "Feedwatch: hold items until a time of day"
  description: >-
    Sends each new item as a notification, but keeps those of the night in the outbox until
    the morning. They survive a restart.
  domain: automation
  input:
    feeds:
      name: Feeds or topics
      description: Leave empty for all feeds.
      default: {}
      selector:
        target:
          entity:
            integration: feedwatch
    hold_from:
      name: Hold from
      description: Choose the same time twice to hold items all day.
      default: "22:00:00"
      selector:
        time:
    hold_until:
      name: Hold until
      default: "07:00:00"
      selector:
        time:
    notify_target:
      name: Send to
      description: >-
        Phones, or anything else that has a notify entity. If this is empty, it goes to
        Home Assistant's own notifications.
      default: {}
      selector:
        target:
          entity:
            domain: notify
    other_action:
      name: Send with another action
      collapsed: true
      input:
        notify_action:
          name: Notify action
          description: >-
            Any action that takes a title and a message. Leave "Send to" empty if it takes no
            target. For a phone keep notify.send_message, which reports a failed push.
          default: notify.send_message
          selector:
            text:

variables:
  hold_from: !input hold_from
  hold_until: !input hold_until
  notify_action: !input notify_action
  notify_target: !input notify_target
  has_recipient: "{{ notify_action != 'notify.send_message' or (notify_target or {}).values() | select | list != [] }}"

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

actions:
  - alias: Under "Run actions", take the newest item
    if: "{{ trigger.item is undefined }}"
    then:
      - action: feedwatch.get_items
        target: !input feeds
        data:
          limit: 1
          include_content: true
        response_variable: found
      - if: "{{ not found['items'] }}"
        then:
          - stop: The feeds keep no item yet.
            error: true
      - variables:
          trigger:
            item: "{{ found['items'][0] }}"
  - action: feedwatch.schedule_delivery
    # Inside one mapping, text stays text. On its own, 3.10 would become the number 3.1.
    # The phone app takes a message such as command_dnd for an order, so that is put in quotes.
    # A time of day alone means the next time that the clock shows it.
    # Home Assistant's own notifications are Markdown, in which a feed is to place no link or picture.
    data: >-
      {% set item = trigger.item %}
      {% set text = (item.title ~ ' ' ~ (item.link or '')) | trim %}
      {% set text = text if has_recipient else text | regex_replace('([<[\\\\])', '\\\\\\1') %}
      {% set start, end = today_at(hold_from), today_at(hold_until) %}
      {% set held = start <= now() < end if start < end else now() >= start or now() < end %}
      {{ {
        'at': hold_until if held else now().isoformat(),
        'name': item.title,
        'action': notify_action if has_recipient else 'persistent_notification.create',
        'target': notify_target,
        'data': {
          'title': item.feed_name,
          'message': '“' ~ text ~ '”' if text is match('(TTS|[a-z]+_[a-z_]+)$') else text,
        },
      } }}
