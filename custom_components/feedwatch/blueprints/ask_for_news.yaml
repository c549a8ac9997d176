blueprint:
  name: "Feedwatch: ask Assist for the news"
  description: >-
    Answers "What's the news?", "What's the news about …?" and "Play the latest episode of …" with
    no language model, in English, German, French, Spanish and Dutch. Whoever can talk to Assist
    hears these feeds, whether they are exposed or not.
  domain: automation
  input:
    feeds:
      name: Feeds or topics
      description: Leave empty for all feeds. Episodes and offers are then no news.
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
            - "(what's|what’s|what is|what are) [in] the [latest] (news|headlines) [today|please]"
            - "[is there] any news [today]"
            - "[(can|could|would) you] [please] (tell me|give me|read [me|out]) the [latest] (news|headlines) [please]"
            - "[the] (news|headlines) please"
            - "(was gibt es|was gibt's|was gibt’s|was gibts) [heute] Neues"
            - "(gibt es|gibt's|gibt’s|gibts) [heute] (Neuigkeiten|[neue] Nachrichten|(was|etwas) Neues)"
            - "[bitte] (was sind|lies [mir]|sag mir) [bitte] die [neuesten|aktuellen] (Nachrichten|Schlagzeilen|Neuigkeiten) [vor] [bitte]"
            - "(kannst|könntest|würdest) du [mir] [bitte] die [neuesten|aktuellen] (Nachrichten|Schlagzeilen|Neuigkeiten) (vorlesen|sagen)"
            - "(quelles sont|lis|lis-moi|donne-moi|dis-moi) les [dernières] (nouvelles|actualités|infos) [(s'il|s’il) (te|vous) plaît]"
            - "(quoi de neuf|(y a-t-il|il y a) (du nouveau|des nouvelles))"
            - "(peux-tu|pourrais-tu|tu peux|pouvez-vous) [me] (lire|donner) les [dernières] (nouvelles|actualités|infos) [(s'il|s’il) (te|vous) plaît]"
            - "[por favor] (cuáles son|dime|dame|lee|léeme) las [últimas] noticias [por favor]"
            - "(qué noticias hay|qué hay de nuevo|hay (noticias|novedades)) [hoy]"
            - "(puedes|podrías|me puedes) (leer|leerme|decirme|decir) las [últimas] noticias [por favor]"
            - "(wat is|vertel [me]|lees [me]) [alsjeblieft] het [laatste] nieuws [voor] [alsjeblieft]"
            - "is er [nog] nieuws"
            - "(kun|kan|wil) je [me] [alsjeblieft] het [laatste] nieuws (voorlezen|vertellen) [alsjeblieft]"
          selector:
            text:
              multiple: true
        topic_sentences:
          name: Asking for a topic
          description: >-
            The name of a topic takes the place of {topic}. Other words are searched for in the feeds.
          default:
            - "(what's|what’s|what is|what are) the [latest] (news|headlines) (about|on) [the] {topic}"
            - "[is there] any news (about|on) [the] {topic}"
            - "[(can|could|would) you] [please] (tell me|give me|read [me|out]) the [latest] (news|headlines) (about|on) [the] {topic}"
            - "(was gibt es|was gibt's|was gibt’s|was gibts) Neues (zum Thema|zum|zur|zu|über) [der|die|das|den|dem] {topic}"
            - "(gibt es|gibt's|gibt’s|gibts) (Neuigkeiten|Nachrichten|(was|etwas) Neues) (zum Thema|zum|zur|zu|über) [der|die|das|den|dem] {topic}"
            - "[bitte] lies [mir] [bitte] die (Nachrichten|Schlagzeilen|Neuigkeiten) (zum Thema|zum|zur|zu|über) [der|die|das|den|dem] {topic} vor"
            - "(kannst|könntest|würdest) du [mir] [bitte] die (Nachrichten|Schlagzeilen|Neuigkeiten) (zum Thema|zum|zur|zu|über) [der|die|das|den|dem] {topic} vorlesen"
            - "(quelles sont|lis|lis-moi|donne-moi|dis-moi) les [dernières] (nouvelles|actualités|infos) sur [les|le|la] {topic}"
            - "(quoi de neuf|(y a-t-il|il y a) (du nouveau|des nouvelles)) sur [les|le|la] {topic}"
            - "(peux-tu|pourrais-tu|tu peux|pouvez-vous) [me] (lire|donner) les [dernières] (nouvelles|actualités|infos) sur [les|le|la] {topic}"
            - "[por favor] (cuáles son|dime|dame|lee|léeme) las [últimas] noticias sobre [los|las|el|la] {topic}"
            - "(qué noticias hay|qué hay de nuevo|hay (noticias|novedades)) sobre [los|las|el|la] {topic}"
            - "(puedes|podrías|me puedes) (leer|leerme|decirme|decir) las [últimas] noticias sobre [los|las|el|la] {topic}"
            - "(wat is het [laatste]|vertel [me] het [laatste]|is er [nog]) nieuws over [de|het] {topic}"
            - "lees [me] [alsjeblieft] het [laatste] nieuws over [de|het] {topic} voor"
            - "(kun|kan|wil) je [me] [alsjeblieft] het [laatste] nieuws over [de|het] {topic} (voorlezen|vertellen)"
          selector:
            text:
              multiple: true
        podcast_sentences:
          name: Asking for an episode
          description: The name of the feed takes the place of {podcast}.
          default:
            - "[please] play the (latest|newest|last) episode of {podcast}"
            - "[please] play [the] podcast {podcast}"
            - "[please] play the {podcast} podcast"
            - "(spiel|spiele) [bitte] die (neueste|letzte|aktuelle) (Folge|Episode) (von|vom|des|der) {podcast} ab"
            - "(spiel|spiele) [bitte] die (neueste|letzte|aktuelle) (Folge|Episode) (von|vom|des|der) {podcast}"
            - "(spiel|spiele) [bitte] [den] Podcast {podcast} ab"
            - "(spiel|spiele|starte) [bitte] [den] Podcast {podcast}"
            - "(joue|lance|mets) le dernier épisode (de|du|des) {podcast}"
            - "(joue|lance|mets) le dernier épisode d'{podcast}"
            - "(joue|lance|mets) le podcast {podcast}"
            - "(pon|reproduce) el último episodio (de|del) {podcast}"
            - "(pon|reproduce) el (podcast|pódcast) {podcast}"
            - "speel de (nieuwste|laatste) aflevering van {podcast} af"
            - "speel de (nieuwste|laatste) aflevering van {podcast}"
            - "speel de podcast {podcast} af"
            - "(speel|start) de podcast {podcast}"
          selector:
            text:
              multiple: true

mode: parallel

triggers:
  - trigger: conversation
    command: !input news_sentences
  - trigger: conversation
    id: topic
    command: !input topic_sentences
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
  - action: feedwatch.get_feeds
    target: !input feeds
    response_variable: listed
  - variables:
      kind: "{{ trigger.id | default('') }}"
      # The topic or feed of that name, or else those whose name holds the words, or else the one
      # with the longest name that is among the words. Accents and spaces count for nothing.
      named: >-
        {% set asked = trigger.slots[kind] | slugify if kind in ('topic', 'podcast') else '' %}
        {% set match = namespace(same=[], alike=[], among=[]) %}
        {% for device in (listed.topics if kind == 'topic' else listed.feeds) if asked %}
          {% set name = device.name | slugify %}
          {% if name.replace('_', '') == asked.replace('_', '') %}
            {% set match.same = match.same + [device.device_id] %}
          {% elif name is search('(^|_)' ~ asked.replace('_', '') | join('_?') ~ '(_|$)') %}
            {% set match.alike = match.alike + [device.device_id] %}
          {% elif asked is search('(^|_)' ~ name.replace('_', '') | join('_?') ~ '(_|$)') %}
            {% set match.among = match.among + [(name | length, device.device_id)] %}
          {% endif %}
        {% endfor %}
        {{ [match.same, match.alike] | select | list + match.among | sort(reverse=true) | map('last') | list }}
  - if: "{{ kind != 'podcast' }}"
    then:
      - if: "{{ named != [] }}"
        then:
          - action: feedwatch.get_headlines
            data: "{{ {'device_id': named[0], 'limit': count | int} }}"
            response_variable: news
        else:
          - action: feedwatch.get_headlines
            target: !input feeds
            data: "{{ {'limit': count | int, 'search': trigger.slots.topic if kind == 'topic' else ''} }}"
            response_variable: news
      - set_conversation_response: >-
          {% for feed in news.headlines | map(attribute='feed_name') | unique(true) -%}
            {{ feed }}:
            {%- for item in news.headlines if item.feed_name == feed %} {{ item.title }}
              {{- '' if item.title.endswith(('.', '!', '?', '…')) else '.' }}
            {%- endfor %}{{ ' ' }}
          {%- else -%}
            {{ say.no_news }}
          {%- endfor %}
      - stop: The news is told.
  - variables:
      speaker: >-
        {{ chosen_speaker or device_entities(trigger.device_id or '')
           | select('match', 'media_player[.]') | first | default('') }}
      found:
        items: []
  - repeat:
      for_each: "{{ named }}"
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
  - if: "{{ speaker != '' }}"
    continue_on_error: true
    then:
      - variables:
          episode: "{{ found['items'][0] }}"
      - action: feedwatch.play_episode
        data: "{{ {'device_id': episode.device_id, 'key': episode.key, 'speaker': speaker} }}"
      - set_conversation_response: "{{ say.playing ~ episode.title }}"
