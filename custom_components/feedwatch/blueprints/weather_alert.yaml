blueprint:
  name: "Feedwatch: speak a weather alert"
  description: Reads out each alert for your area, and again when its severity rises.
  domain: automation
  input:
    feeds: {name: Alert feeds or topics, description: Leave empty for all., default: {},
      selector: {target: {entity: {integration: feedwatch}}}}
    severity: {name: Least severity, default: Severe,
      selector: {select: {options: [Minor, Moderate, Severe, Extreme]}}}
    area: {name: Area, default: "", selector: {text: {}},
      description: "A name or a code, in whole words. * is any part of a word. Empty for all."}
    tts: {name: Text-to-speech engine, selector: {entity: {filter: {domain: tts}}}}
    speaker: {name: Speaker, selector: {entity: {filter: {domain: media_player}}}}
    pause: {name: Pause after an alert, default: {seconds: 30}, selector: {duration: {}}}
    phone: {name: Phone for a critical notification, default: "",
      selector: {device: {filter: {integration: mobile_app}}}}
    all_clear: {name: Speak the all-clear, default: false, selector: {boolean: {}}}
    all_clear_message: {name: Your own words for the all-clear, default: "", selector: {text: {}}}
mode: parallel # A phone is told at once. The speaker's triggers take one alert at a time.
max: 1000
trigger_variables: {phone: !input phone, speaker: !input speaker, words: !input all_clear_message}
triggers:
  - {trigger: feedwatch.new_item, id: phone, enabled: "{{ phone != '' }}", target: !input feeds,
    options: &at_once {one_at_a_time: false, rules: &wanted [
      &severity {field: alert.severity, test: at_least, value: !input severity},
      &area {field: alert.place, test: mentions, value: !input area},
      {field: active, test: is, value: "true"}]}}
  - {trigger: feedwatch.item_updated, id: phone, enabled: "{{ phone != '' }}", target: !input feeds,
    options: *at_once}
  - {trigger: feedwatch.new_item, target: !input feeds, options: {rules: *wanted}}
  - {trigger: feedwatch.item_updated, target: !input feeds, options: {rules: *wanted}}
  - {trigger: feedwatch.item_ended, target: !input feeds, enabled: !input all_clear,
    options: {rules: [*severity, *area], after_good_poll: true, one_at_a_time: false}}
variables:
  is_end: "{{ trigger.reason is defined }}"
  rank: {unknown: 0, minor: 1, moderate: 2, severe: 3, extreme: 4}
  all_clear: {en: All clear. No weather alert is in force any more.,
    de: Entwarnung. Es gilt keine Warnung mehr., es: Fin de la alerta. No queda ningún aviso.,
    fr: Fin d’alerte. Plus aucune n’est en vigueur., nl: Er geldt geen waarschuwing meer.}
conditions: "{{ trigger.previous is undefined
  or rank[trigger.item.alert.severity] > rank[trigger.previous.alert.severity] }}"
actions:
  - if: "{{ trigger.id | default('') == 'phone' }}"
    then:
      - action: "notify.{{ ('mobile_app_' ~ device_attr(phone, 'name')) | slugify }}"
        data:
          message: "{{ trigger.item.title }}. {{ trigger.item.summary }}"
          data: {push: {interruption-level: critical}, channel: alarm_stream, priority: high, ttl: 0}
      - {if: "{{ not trigger.replay }}", then: {stop: The speaker has a run of its own.}}
  - {wait_template: "{{ not is_state(speaker, 'unavailable') }}", timeout: {days: 1}}
  - if: "{{ is_end }}" # Of alerts that end together, the last gives the all-clear.
    then: [delay: !input pause, delay: "{{ 2 + this.attributes.current }}"]
  - action: feedwatch.get_items
    target: !input feeds
    data: {limit: 1000, active_only: true, rules: *wanted}
    response_variable: found
  - variables: # "Run actions" brings no item, and takes the newest.
      item: "{{ (found['items'] if trigger.item is undefined else
        found['items'] | selectattr('key', 'eq', trigger.item.key)) | first | default(none) }}"
  - condition: "{{ not found['items'] and state_attr(this.entity_id, 'current') == 1
      if is_end else item is not none }}"
  - action: tts.speak
    target: {entity_id: !input tts}
    data:
      media_player_entity_id: !input speaker
      message: "{{ words or all_clear.get(trigger.language[:2], all_clear.en)
        if is_end else item.title ~ '. ' ~ item.summary }}"
  - delay: !input pause
