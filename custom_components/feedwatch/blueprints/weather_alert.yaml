blueprint:
  name: "Feedwatch: speak a weather alert"
  description: >-
    Reads out each active alert of a CAP feed that is at least as severe as you choose, and again
    when its severity rises. Tests, exercises, and cancelled or expired alerts are not spoken.
    Turn on "Ignore quiet hours" for that feed.
  domain: automation
  input:
    feeds:
      name: Alert feeds
      description: Leave empty for all feeds. Items with no CAP severity are never spoken.
      default: {}
      selector:
        target:
          entity:
            integration: feedwatch
    severity:
      name: Least severity
      default: Severe
      selector:
        select:
          options: [Minor, Moderate, Severe, Extreme]
    area:
      name: Area
      description: A part of the area's name, as the feed writes it. Leave empty for all areas.
      default: ""
      selector:
        text:
    tts:
      name: Text-to-speech engine
      selector:
        entity:
          filter:
            domain: tts
    speaker:
      name: Speaker
      selector:
        entity:
          filter:
            domain: media_player
    pause:
      name: Pause after an alert
      description: Keeps the next alert from cutting this one short.
      default:
        seconds: 30
      selector:
        duration:
    all_clear:
      name: Speak the all-clear
      description: Once no such alert is left. The feed's settings must say that it holds alerts.
      default: false
      selector:
        boolean:
    all_clear_message:
      name: Words of the all-clear
      default: All clear. No weather alert is in force any more.
      selector:
        text:

# Alerts often end together. Their runs queue up at once, and only the last gives the all-clear.
mode: queued
max: 1000

triggers:
  - trigger: feedwatch.new_item
    id: alert
    target: !input feeds
    options:
      rules: &is_alert
        - {field: cap_severity, test: is, value: [Unknown, Minor, Moderate, Severe, Extreme]}
  - trigger: feedwatch.item_updated
    id: alert
    target: !input feeds
    options:
      rules: *is_alert
  - trigger: feedwatch.item_updated
    id: lowered
    enabled: !input all_clear
    target: !input feeds
    options:
      rules: *is_alert
      one_at_a_time: false
  - trigger: feedwatch.item_ended
    id: ended
    enabled: !input all_clear
    target: !input feeds
    options:
      rules: *is_alert
      one_at_a_time: false

variables:
  least: !input severity
  area: !input area
  speaker: !input speaker
  scale: [minor, moderate, severe, extreme]
  severities: "{{ scale[scale.index(least | lower):] }}"
  rules: >-
    {{ [{'field': 'cap_severity', 'test': 'is', 'value': severities}]
       + ([{'field': 'cap_areadesc', 'test': 'contains', 'value': area}] if area | trim else []) }}

conditions:
  # An alert's level is 0 if it is too mild or elsewhere. In several languages, a field is a list.
  - condition: template
    value_template: >-
      {% macro field(alert, name) %}
        {{- [alert.fields.get('cap_' ~ name, '')] | flatten | join('|') -}}
      {% endmacro %}
      {% macro level(alert) %}
        {% set named = (field(alert, 'severity') | lower).split('|') | select('in', severities) | list %}
        {% set is_here = (area | trim).casefold() in field(alert, 'areadesc').casefold() %}
        {{ scale.index(scale | select('in', named) | list | last) + 1 if named and is_here else 0 }}
      {% endmacro %}
      {% set previous = trigger.previous | default(none) %}
      {% set was_active = previous
           and field(previous, 'status') | lower in ('', 'actual')
           and field(previous, 'msgtype') | lower != 'cancel'
           and as_timestamp(field(previous, 'expires').split('|')[0], now().timestamp()) >= now().timestamp() | int %}
      {% set before = level(previous) | int if was_active else 0 %}
      {% set current = level(trigger.item) | int %}
      {{ {
        'alert': trigger.item.active and current > before,
        'lowered': before > 0 and current == 0,
        'ended': current > 0,
      }[trigger.id] }}

actions:
  - alias: Under "Run actions", take the newest alert that is active
    if: "{{ trigger.item is undefined }}"
    then:
      - action: feedwatch.get_items
        target: !input feeds
        data: &newest_active
          limit: 1
          active_only: true
          rules: "{{ rules }}"
        response_variable: found
      - if: "{{ not found['items'] }}"
        then:
          - stop: No alert of this severity and area is active.
            error: true
      - variables:
          trigger:
            id: alert
            item: "{{ found['items'][0] }}"
  - if: "{{ trigger.id == 'alert' }}"
    then:
      - action: tts.speak
        target:
          entity_id: !input tts
        data: >-
          {{ {'media_player_entity_id': speaker,
              'message': (trigger.item.title ~ '. ' ~ trigger.item.summary) | trim} }}
      - delay: !input pause
    else:
      - alias: Leave the all-clear to a run that follows
        wait_template: "{{ state_attr(this.entity_id, 'current') > 1 }}"
        timeout: 5
      - condition: template
        value_template: "{{ not wait.completed }}"
      - action: feedwatch.get_items
        target: !input feeds
        data: *newest_active
        response_variable: found
      - condition: template
        value_template: "{{ not found['items'] }}"
      - action: tts.speak
        target:
          entity_id: !input tts
        data:
          media_player_entity_id: !input speaker
          message: !input all_clear_message
