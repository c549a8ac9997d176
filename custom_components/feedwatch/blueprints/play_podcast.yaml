blueprint:
  name: "Feedwatch: play the newest podcast episode"
  description: >-
    Plays the newest episode that has not been played yet, at a time or on any other trigger.
    On a new item, it plays that item if it is an episode of the chosen podcasts.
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
    catch_up:
      name: Catch up
      description: Once the newest episode is played, goes on to older ones.
      default: true
      selector:
        boolean:

variables:
  speaker: !input speaker
  catch_up: !input catch_up

triggers: !input when

actions:
  - variables:
      is_replay: "{{ trigger.replay | default(false) }}"
      news: >-
        {% set items = [trigger.item] if trigger.item is defined else
                       trigger.batch['items'] if trigger.batch is defined else [] %}
        {{ {'keys': items | map(attribute='key') | list} if items else {} }}
  - action: feedwatch.get_items
    target: !input feeds
    data: >-
      {{ dict(news, limit=1, unplayed_only=catch_up and not is_replay,
              rules=[{'field': 'audio', 'test': 'contains', 'value': '://'}]) }}
    response_variable: found
  - condition: template
    value_template: "{{ found['items'] | count > 0 and (is_replay or not found['items'][0].played) }}"
  # Home Assistant would pass over the speaker and report success.
  - if: "{{ is_state(speaker, 'unavailable') }}"
    then:
      - stop: The speaker is unavailable.
        error: true
  - variables:
      episode: "{{ found['items'][0] }}"
  - action: media_player.play_media
    target:
      entity_id: !input speaker
    # The media source marks the episode as played. A cover with a login in its address is left out.
    data: >-
      {% set has_cover = episode.image and episode.image is not match('[^/]*//[^/]*@') %}
      {{ {
        'media_content_id': 'media-source://feedwatch/' ~ episode.device_id ~ '/' ~ episode.key,
        'media_content_type': 'music',
        'extra': dict({'thumb': episode.image} if has_cover else {}, title=episode.title),
      } }}
  - action: feedwatch.mark_read
    data: "{{ {'device_id': episode.device_id, 'keys': [episode.key]} }}"
