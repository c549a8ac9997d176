blueprint:
  name: "Feedwatch: hold items until a time of day"
  description: >-
    Sends each new item as a notification, but keeps those of the night in the outbox until
    the morning. They survive a restart.
  domain: automation
  input:
    feeds:
      name: Feeds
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
    notify_action:
      name: Notify action
      description: An action that takes a title and a message, such as notify.mobile_app_my_phone.
      selector:
        text:
    notify_target:
      name: Target of the action
      description: Only for an action that needs one, such as notify.send_message.
      default: {}
      selector:
        target:

variables:
  hold_from: !input hold_from
  hold_until: !input hold_until

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

actions:
  - action: feedwatch.schedule_delivery
    data:
      # A time of day alone means the next time that the clock shows it.
      at: >-
        {% set start, end = today_at(hold_from), today_at(hold_until) %}
        {% set held = start <= now() < end if start < end else now() >= start or now() < end %}
        {{ hold_until if held else now().isoformat() }}
      name: "{{ trigger.item.title }}"
      action: !input notify_action
      target: !input notify_target
      data:
        title: "{{ trigger.item.feed_name }}"
        message: "{{ trigger.item.title }} {{ trigger.item.link or '' }}"
