blueprint:
  name: "Feedwatch: notify a phone"
  description: Sends each new item to a phone, with its picture. A tap opens the article.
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
    phone:
      name: Phone
      description: A device with the Home Assistant app.
      selector:
        device:
          filter:
            integration: mobile_app
    skip_duplicates:
      name: Skip duplicates
      description: Sends a story once, however many feeds link to it.
      default: false
      selector:
        boolean:

variables:
  phone: !input phone

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds
    options:
      skip_duplicates: !input skip_duplicates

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
  - variables:
      # Inside a mapping, text stays text. On its own, 3.10 would become the number 3.1.
      # The app takes a message such as command_dnd for an order, so that is put in quotes.
      # The app for iOS reads `url`, and the one for Android `clickAction`.
      push: >-
        {% set item = trigger.item %}
        {% set is_order = item.title is match('(TTS|[a-z]+_[a-z_]+)$') %}
        {{ {
          'title': item.feed_name,
          'message': '“' ~ item.title ~ '”' if is_order else item.title,
          'data': {
            'image': item.image or '',
            'url': item.link or '',
            'clickAction': item.link or '',
            'tag': 'feedwatch-' ~ item.device_id[:12] ~ '-' ~ item.key,
            'group': item.feed_name,
          },
        } }}
      title: "{{ push.title }}"
      message: "{{ push.message }}"
  # The device action finds the phone by its id, but takes each text on its own.
  - if: "{{ title is string and message is string }}"
    then:
      - domain: mobile_app
        type: notify
        device_id: !input phone
        title: "{{ title }}"
        message: "{{ message }}"
        data: "{{ push.data }}"
    else:
      - action: "notify.{{ ('mobile_app_' ~ device_attr(phone, 'name')) | slugify }}"
        data: "{{ push }}"
