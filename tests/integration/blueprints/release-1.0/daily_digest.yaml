blueprint:
  name: "Feedwatch: daily digest"
  description: Once a day, sends the headlines that have arrived in the last 24 hours.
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
    time:
      name: Time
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
    title:
      name: Title
      default: Your feeds today
      selector:
        text:
    limit:
      name: Most headlines
      default: 50
      selector:
        number:
          min: 1
          max: 500
          mode: box

triggers:
  - trigger: time
    at: !input time

actions:
  - action: feedwatch.get_items
    target: !input feeds
    data:
      # The same time on the clock yesterday, also when the clocks have changed.
      since: "{{ (now().replace(microsecond=0) - timedelta(days=1)).isoformat() }}"
      limit: !input limit
    response_variable: found
  - condition: template
    value_template: "{{ found['items'] | count > 0 }}"
  - action: !input notify_action
    target: !input notify_target
    data:
      title: !input title
      message: |-
        {% for item in found['items'] -%}
        • {{ item.title }} ({{ item.feed_name }}) {{ item.link or '' }}
        {% endfor %}
