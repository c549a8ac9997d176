blueprint:
  name: "Feedwatch: ask Assist for the news"
  description: >-
    Answers "What's the news?" and "Play the latest episode of …" with no language model, in
    English, German, French, Spanish and Dutch. Whoever can talk to Assist hears these feeds,
    whether they are exposed or not.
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
    count:
      name: Headlines
      default: 5
      selector:
        number:
          min: 1
          max: 20
    speaker:
      name: Speaker for podcasts
      description: Leave empty to play on the device that was asked.
      default: ""
      selector:
        entity:
          filter:
            domain: media_player
    sentences:
      name: Sentences
      collapsed: true
      input:
        news_sentences:
          name: Asking for the news
          default:
            - "(what's|what’s|what is|what are|tell me|read [me]) the [latest] (news|headlines)"
            - "(was gibt es|was gibt's|was gibts) Neues"
            - "(was sind|lies [mir]|sag mir) die [neuesten|aktuellen] (Nachrichten|Schlagzeilen) [vor]"
            - "(quelles sont|lis|lis-moi|donne-moi) les [dernières] (nouvelles|actualités|infos)"
            - "(cuáles son|dime|lee|léeme) las [últimas] noticias"
            - "qué noticias hay"
            - "(wat is|vertel [me]|lees) het [laatste] nieuws [voor]"
          selector:
            text:
              multiple: true
        podcast_sentences:
          name: Asking for an episode
          description: The name of the feed takes the place of {podcast}.
          default:
            - "play the (latest|newest|last) episode of {podcast}"
            - "(spiel|spiele) die (neueste|letzte|aktuelle) (Folge|Episode) (von|vom|des|der) {podcast} ab"
            - "(spiel|spiele) die (neueste|letzte|aktuelle) (Folge|Episode) (von|vom|des|der) {podcast}"
            - "(joue|lance|mets) le dernier épisode (de|du|des) {podcast}"
            - "(joue|lance|mets) le dernier épisode d'{podcast}"
            - "(pon|reproduce) el último episodio (de|del) {podcast}"
            - "speel de (nieuwste|laatste) aflevering van {podcast} af"
            - "speel de (nieuwste|laatste) aflevering van {podcast}"
          selector:
            text:
              multiple: true

mode: parallel

triggers:
  - trigger: conversation
    command: !input news_sentences
  - trigger: conversation
    id: podcast
    command: !input podcast_sentences

variables:
  count: !input count
  chosen_speaker: !input speaker
  answers:
    en:
      no_news: There is no news.
      no_episode: I found no episode of that podcast.
      no_speaker: No speaker is available for podcasts.
      playing: "Playing: "
    de:
      no_news: Es gibt keine Nachrichten.
      no_episode: Ich habe keine Folge dieses Podcasts gefunden.
      no_speaker: Für Podcasts ist kein Lautsprecher verfügbar.
      playing: "Ich spiele: "
    fr:
      no_news: Il n'y a pas d'actualités.
      no_episode: Je n'ai trouvé aucun épisode de ce podcast.
      no_speaker: Aucune enceinte n'est disponible pour les podcasts.
      playing: "Lecture : "
    es:
      no_news: No hay noticias.
      no_episode: No he encontrado ningún episodio de ese pódcast.
      no_speaker: No hay ningún altavoz disponible para pódcasts.
      playing: "Reproduciendo: "
    nl:
      no_news: Er is geen nieuws.
      no_episode: Ik heb geen aflevering van die podcast gevonden.
      no_speaker: Er is geen speaker beschikbaar voor podcasts.
      playing: "Ik speel: "
  say: >-
    {% set language = trigger.user_input.language if trigger.user_input is defined else '' %}
    {{ answers.get((language or '').split('-')[0], answers.en) }}

actions:
  - if: "{{ trigger.id | default('') != 'podcast' }}"
    then:
      - action: feedwatch.get_items
        target: !input feeds
        data:
          limit: 200
          skip_duplicates: true
        response_variable: found
      # An alert that is a test, or has ended, would sound like a warning.
      - set_conversation_response: >-
          {% set told = namespace(news=[]) -%}
          {% for item in found['items'] if item.active or not item.fields | select('match', 'cap_') | list -%}
            {% set told.news = (told.news + [item])[:count | int] -%}
          {% endfor -%}
          {% for feed in told.news | map(attribute='feed_name') | unique -%}
            {{ feed }}:
            {%- for item in told.news if item.feed_name | lower == feed | lower %} {{ item.title }}
              {{- '' if item.title.endswith(('.', '!', '?', '…')) else '.' }}
            {%- endfor %}{{ ' ' }}
          {%- else -%}
            {{ say.no_news }}
          {%- endfor %}
      - stop: The news is told.
  - action: feedwatch.get_feeds
    target: !input feeds
    response_variable: listed
  - variables:
      # The feed of that name, or else those whose name holds the words, or else the one with the
      # longest name that is among the words.
      podcasts: >-
        {% set asked = '_' ~ trigger.slots.podcast | slugify ~ '_' %}
        {% set match = namespace(same=[], alike=[], among=[]) %}
        {% for feed in listed.feeds %}
          {% set name = '_' ~ feed.name | slugify ~ '_' %}
          {% if name == asked %}
            {% set match.same = match.same + [feed.device_id] %}
          {% elif asked in name %}
            {% set match.alike = match.alike + [feed.device_id] %}
          {% elif name in asked %}
            {% set match.among = match.among + [(name | length, feed.device_id)] %}
          {% endif %}
        {% endfor %}
        {{ [match.same, match.alike] | select | list + match.among | sort(reverse=true) | map('last') | list }}
      speaker: >-
        {{ chosen_speaker or device_entities(trigger.device_id or '')
           | select('match', 'media_player[.]') | first | default('') }}
      found:
        items: []
  - repeat:
      for_each: "{{ podcasts }}"
      sequence:
        - condition: template
          value_template: "{{ not found['items'] }}"
        - action: feedwatch.get_items
          target:
            device_id: "{{ repeat.item }}"
          data:
            limit: 1
            rules:
              - {field: audio, test: contains, value: "://"}
          response_variable: found
  - if: "{{ not found['items'] }}"
    then:
      - set_conversation_response: "{{ say.no_episode }}"
      - stop: There is no such episode.
  # After an error Assist would answer "Done". So this answer stands until the episode plays.
  - set_conversation_response: "{{ say.no_speaker }}"
  - if: "{{ speaker != '' and states[speaker] is not none and not is_state(speaker, 'unavailable') }}"
    continue_on_error: true
    then:
      - variables:
          episode: "{{ found['items'][0] }}"
      - action: media_player.play_media
        target:
          entity_id: "{{ speaker }}"
        # The media source marks the episode as played. A cover with a login in its address is left out.
        data: >-
          {% set has_cover = episode.image and episode.image is not match('[^/]*//[^/]*@') %}
          {{ {
            'media_content_id': 'media-source://feedwatch/' ~ episode.device_id ~ '/' ~ episode.key,
            'media_content_type': 'music',
            'extra': dict({'thumb': episode.image} if has_cover else {}, title=episode.title),
          } }}
      - set_conversation_response: "{{ say.playing ~ episode.title }}"
