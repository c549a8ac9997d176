blueprint:
  name: "Feedwatch: speak a weather alert"
  description: >-
    Reads out each new alert of a CAP feed that is at least as severe as you choose.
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

variables:
  least: !input severity
  scale: [minor, moderate, severe, extreme]

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

conditions:
  # An alert in several languages has a list of severities.
  - condition: template
    value_template: >-
      {{ [trigger.item.fields.get('cap_severity', '')] | flatten | map('lower')
         | select('in', scale[scale.index(least | lower):]) | list | count > 0 }}

actions:
  - action: tts.speak
    target:
      entity_id: !input tts
    data:
      media_player_entity_id: !input speaker
      message: "{{ trigger.item.title }}. {{ trigger.item.summary }}"
  - delay: !input pause
