blueprint:
  name: "Feedwatch: play the newest podcast episode"
  description: Plays the newest episode of the chosen podcasts, at a time or on any other trigger.
  domain: automation
  input:
    feeds:
      name: Podcasts
      description: Leave empty for all feeds. Items with no audio are passed over.
      default: {}
      selector:
        target:
          entity:
            integration: feedwatch
    speaker:
      name: Speaker
      selector:
        entity:
          filter:
            domain: media_player
    when:
      name: When
      description: A time, a button, or a new item of the podcast.
      selector:
        trigger:

triggers: !input when

actions:
  - action: feedwatch.get_items
    target: !input feeds
    data:
      limit: 200
    response_variable: found
  - variables:
      episode: "{{ found['items'] | selectattr('audio') | first | default(none) }}"
  - condition: template
    value_template: "{{ episode is not none }}"
  - action: media_player.play_media
    target:
      entity_id: !input speaker
    data:
      media_content_id: "{{ episode.audio }}"
      media_content_type: music
  - action: feedwatch.mark_read
    target:
      device_id: "{{ episode.device_id }}"
    data:
      keys: "{{ [episode.key] }}"
