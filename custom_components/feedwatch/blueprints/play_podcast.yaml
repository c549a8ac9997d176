blueprint:
  name: "Feedwatch: play the newest podcast episode"
  description: >-
    Plays the newest episode that has not been played yet, at a time or on any other trigger.
    On a new item, it plays that item if it is an episode of the chosen podcasts.
    Of several that come together, it plays the newest and leaves the others unplayed.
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
      episodes:
        rules: [{field: audio, test: contains, value: "://"}]
      # A key is an item's only within its feed.
      news: >-
        {% set items = [trigger.item] if trigger.item is defined else
                       trigger.batch['items'] if trigger.batch is defined else [] %}
        {{ {'keys': items | map(attribute='key') | list,
            'feed': (trigger.item if trigger.item is defined else trigger.batch).device_id} if items else {} }}
  - action: feedwatch.get_items
    target: !input feeds
    data: >-
      {{ dict(episodes, unplayed_only=catch_up and not is_replay,
              **({'keys': news['keys'], 'limit': 1000} if news else {'limit': 1})) }}
    response_variable: found
  - variables:
      episode: >-
        {{ (found['items'] | selectattr('device_id', 'eq', news.feed) if news else found['items'])
           | first | default(none) }}
  - condition: template
    value_template: "{{ episode is not none and (is_replay or not episode.played) }}"
  - action: feedwatch.get_items
    target: !input feeds
    data: "{{ dict(episodes, limit=100) }}"
    response_variable: latest
  - alias: No newer episode is about to take its place
    condition: template
    value_template: >-
      {% set newest = latest['items'] | selectattr('device_id', 'eq', episode.device_id) | first | default(episode) %}
      {{ trigger.item is undefined or is_replay or newest.key == episode.key or newest.played }}
  - action: feedwatch.play_episode
    data: "{{ {'device_id': episode.device_id, 'key': episode.key, 'speaker': speaker} }}"
  - action: feedwatch.mark_read
    data: "{{ {'device_id': episode.device_id, 'keys': [episode.key]} }}"
