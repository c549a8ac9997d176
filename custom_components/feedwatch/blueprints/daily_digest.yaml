blueprint:
  name: "Feedwatch: daily digest"
  description: >-
    Once a day, sends the headlines that have arrived in the last 24 hours: each story once,
    and as many as fit into a push notification.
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
    time:
      name: Time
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
    title:
      name: Title
      description: Left as it is, it is sent in the home's language.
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
    more:
      name: Last line
      description: >-
        Says how many headlines were left out. The number takes the place of the N. Left as it
        is, it is sent in the home's language.
      default: and N more
      selector:
        text:
    max_bytes:
      name: Most bytes
      description: A push notification holds about 4,000 in all. Raise this for e-mail.
      default: 3000
      selector:
        number:
          min: 500
          max: 200000
          mode: box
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
  limit: !input limit
  more: !input more
  max_bytes: !input max_bytes
  title: !input title
  notify_action: !input notify_action
  notify_target: !input notify_target
  has_recipient: "{{ notify_action != 'notify.send_message' or (notify_target or {}).values() | select | list != [] }}"
  most_counted: 1000
  translations:
    Your feeds today: {de: Deine Feeds heute, es: Tus feeds de hoy, fr: Vos flux du jour, nl: Je feeds van vandaag}
    and N more: {de: und N weitere, es: y N más, fr: et N de plus, nl: en nog N}

triggers:
  - trigger: time
    at: !input time

actions:
  - action: feedwatch.get_items
    target: !input feeds
    data:
      # The same time on the clock yesterday, also when the clocks have changed.
      since: "{{ (now().replace(microsecond=0) - timedelta(days=1)).isoformat() }}"
      limit: "{{ most_counted }}"
      skip_duplicates: true
    response_variable: found
  - alias: Under "Run actions" on a day with no news, take the newest item
    if: "{{ not found['items'] and not trigger.platform }}"
    then:
      - action: feedwatch.get_items
        target: !input feeds
        data:
          limit: 1
        response_variable: found
  - condition: template
    value_template: "{{ found['items'] | rejectattr('alert') | list != [] or found['items'] | selectattr('active') | list != [] }}"
  - alias: Ask for the home's language
    action: feedwatch.get_headlines
    target: !input feeds
    data:
      limit: 1
    response_variable: home
  - action: feedwatch.schedule_delivery
    # From the outbox, a push that fails is sent again.
    # A drill, or an alert that is over, would read like a warning.
    # Home Assistant's own notifications are Markdown, in which a feed is to place no link or picture.
    data: >-
      {% set stale = found['items'] | selectattr('alert') | rejectattr('active') | list %}
      {% set news = found['items'] | reject('in', stale) | list %}
      {% set heading = translations.get(title | string, {}).get(home.language[:2], title | string) %}
      {% set more = translations.get(more | string, {}).get(home.language[:2], more) %}
      {% set digest = namespace(lines=[], room=max_bytes - (heading ~ more ~ '1000+').encode() | count) %}
      {% for item in news[:limit | int] %}
        {% set line = ('• ' ~ item.title ~ ' (' ~ item.feed_name ~ ') ' ~ (item.link or '')) | trim %}
        {% set digest.room = digest.room - (line | to_json).encode() | count %}
        {% if digest.room < 0 %}{% break %}{% endif %}
        {% set digest.lines = digest.lines + [line] %}
      {% endfor %}
      {% set left = news | count - digest.lines | count %}
      {% set number = left ~ ('+' if found['items'] | count == most_counted else '') %}
      {% set text = (digest.lines + ([more | regex_replace('\\bN\\b', number)] if left else [])) | join('\n') %}
      {{ {
        'name': heading,
        'action': notify_action if has_recipient else 'persistent_notification.create',
        'target': notify_target,
        'data': {
          'title': heading,
          'message': text if has_recipient else text | regex_replace('([<[\\\\])', '\\\\\\1'),
        },
      } }}
