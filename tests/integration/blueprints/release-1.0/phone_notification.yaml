blueprint:
  name: "Feedwatch: notify a phone"
  description: Sends each new item to a phone, with its picture. A tap opens the article.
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
    phone:
      name: Phone
      description: A device with the Home Assistant app.
      selector:
        device:
          filter:
            integration: mobile_app

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

actions:
  - domain: mobile_app
    type: notify
    device_id: !input phone
    title: "{{ trigger.item.feed_name }}"
    # The app takes a message such as command_dnd for an order. In quotes it stays text.
    message: >-
      {% set title = trigger.item.title %}
      {{ '“' ~ title ~ '”' if title is match('(TTS|[a-z]+_[a-z_]+)$') else title }}
    data:
      image: "{{ trigger.item.image or '' }}"
      # The app for iOS reads `url`, and the one for Android `clickAction`.
      url: "{{ trigger.item.link or '' }}"
      clickAction: "{{ trigger.item.link or '' }}"
      tag: "feedwatch-{{ trigger.item.key }}"
      group: "{{ trigger.item.feed_name }}"
