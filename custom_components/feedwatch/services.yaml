add_feed:
  fields:
    url:
      required: true
      example: https://example.org/feed.xml
      selector:
        text:
    name:
      selector:
        text:
    fetches_per_day:
      example: 24
      selector:
        number:
          min: 1
          max: 1440
          mode: box
    max_items:
      example: 100
      selector:
        number:
          min: 1
          max: 100
          mode: box
    existing_items:
      selector:
        select:
          translation_key: existing_items
          options:
            - newest
            - none
            - all
    filters: &filters
      collapsed: true
      fields:
        include:
          example: '[storm*, flood warning]'
          selector:
            text:
              multiple: true
        exclude:
          example: '[sponsored]'
          selector:
            text:
              multiple: true
        # flows/rules.py puts the form for rules in.
        rules: &rules
          selector:
            object:
        max_age_hours:
          selector:
            number:
              min: 0
              max: 87600
              mode: box
              step: any
    quiet_hours: &quiet_hours
      collapsed: true
      fields:
        quiet_start:
          selector:
            time:
        quiet_end:
          selector:
            time:
        ignore_quiet_hours:
          selector:
            boolean:
    access: &access
      collapsed: true
      fields:
        username:
          selector:
            text:
        password:
          selector:
            text:
              type: password
        headers:
          selector:
            text:
              multiline: true
        user_agent:
          selector:
            text:
        verify_ssl:
          selector:
            boolean:
    web_page: &web_page
      collapsed: true
      fields:
        full_text:
          selector:
            boolean:
        list_selector:
          example: auto
          selector:
            text:
    advanced: &advanced
      collapsed: true
      fields:
        identify_by:
          selector:
            select:
              translation_key: identify_by
              options:
                - auto
                - guid
                - link
                - title
                - content
        conditional_requests:
          selector:
            boolean:
        alerts:
          selector:
            boolean:
        paused:
          selector:
            boolean:
        time_zone:
          example: Europe/Berlin
          selector:
            text:
        encoding:
          example: utf-8
          selector:
            text:

update_feed:
  target:
    entity:
      integration: feedwatch
  fields:
    url:
      example: https://example.org/feed.xml
      selector:
        text:
    name:
      selector:
        text:
    fetches_per_day:
      example: 24
      selector:
        number:
          min: 1
          max: 1440
          mode: box
    max_items:
      example: 100
      selector:
        number:
          min: 1
          max: 100
          mode: box
    filters: *filters
    quiet_hours: *quiet_hours
    access: *access
    web_page: *web_page
    advanced: *advanced

remove_feed:
  target:
    entity:
      integration: feedwatch

add_topic:
  fields:
    name:
      required: true
      example: Trams
      selector:
        text:
    feeds: &topic_feeds
      selector:
        device:
          multiple: true
          filter:
            integration: feedwatch
            model: Feed
    labels: &topic_labels
      selector:
        label:
          multiple: true
    include: &topic_words
      selector:
        text:
          multiple: true
    exclude: *topic_words
    search:
      selector:
        text:
    rules: *rules

update_topic:
  target: &topics
    entity:
      integration: feedwatch
      domain: sensor
  fields:
    name:
      selector:
        text:
    feeds: *topic_feeds
    labels: *topic_labels
    include: *topic_words
    exclude: *topic_words
    search:
      selector:
        text:
    rules: *rules

remove_topic:
  target: *topics

refresh:
  target:
    entity:
      integration: feedwatch

get_feeds:
  target:
    entity:
      integration: feedwatch

get_items:
  target:
    entity:
      integration: feedwatch
  fields:
    limit:
      example: 100
      selector:
        number:
          min: 1
          max: 1000
          mode: box
    since:
      example: "07:00"
      selector:
        text:
    search:
      selector:
        text:
    keys:
      selector:
        text:
          multiple: true
    rules: *rules
    unread_only:
      selector:
        boolean:
    saved_only:
      selector:
        boolean:
    unplayed_only:
      selector:
        boolean:
    active_only:
      selector:
        boolean:
    skip_duplicates:
      selector:
        boolean:
    include_content:
      selector:
        boolean:
    include_html:
      selector:
        boolean:
    oldest_first:
      selector:
        boolean:

mark_read:
  target:
    entity:
      integration: feedwatch
  fields:
    keys:
      selector:
        text:
          multiple: true
    read:
      default: true
      selector:
        boolean:
    with_duplicates:
      selector:
        boolean:

mark_saved:
  target:
    entity:
      integration: feedwatch
  fields:
    keys:
      required: true
      selector:
        text:
          multiple: true
    saved:
      default: true
      selector:
        boolean:

mark_played:
  target:
    entity:
      integration: feedwatch
  fields:
    keys:
      selector:
        text:
          multiple: true
    played:
      default: true
      selector:
        boolean:

get_headlines:
  target:
    entity:
      integration: feedwatch
  fields:
    limit:
      example: 10
      selector:
        number:
          min: 1
          max: 50
          mode: box
    since:
      example: "07:00"
      selector:
        text:
    search:
      selector:
        text:

play_episode:
  target:
    entity:
      integration: feedwatch
  fields:
    speaker:
      required: true
      selector:
        entity:
          filter:
            domain: media_player
    key:
      selector:
        text:

replay:
  target:
    entity:
      integration: feedwatch
  fields:
    automation:
      required: true
      selector:
        entity:
          filter:
            domain: automation
    key:
      selector:
        text:

get_article:
  target:
    entity:
      integration: feedwatch
  fields:
    key:
      required: true
      selector:
        text:

preview_page:
  fields:
    url:
      required: true
      example: https://example.org/notices
      selector:
        text:
    list_selector:
      example: ul.notices > li
      selector:
        text:
    time_zone:
      example: Europe/Berlin
      selector:
        text:
    encoding:
      example: utf-8
      selector:
        text:
    access: *access

import_opml:
  fields:
    opml:
      required: true
      selector:
        text:
          multiline: true

export_opml:
  target:
    entity:
      integration: feedwatch

schedule_delivery:
  fields:
    action:
      required: true
      example: notify.send_message
      selector:
        text:
    target:
      selector:
        target:
    data:
      example: '{"message": "Time to read"}'
      selector:
        object:
    at:
      example: "18:30"
      selector:
        text:
    delay:
      selector:
        duration:
          enable_day: true
    name:
      selector:
        text:
    spacing:
      selector:
        duration:
          enable_day: true
    delivery_id:
      selector:
        text:

update_delivery:
  fields:
    delivery_id:
      required: true
      selector:
        text:
    action:
      example: notify.send_message
      selector:
        text:
    target:
      selector:
        target:
    data:
      example: '{"message": "Time to read"}'
      selector:
        object:
    at:
      example: "18:30"
      selector:
        text:
    delay:
      selector:
        duration:
          enable_day: true
    name:
      selector:
        text:
    spacing:
      selector:
        duration:
          enable_day: true

cancel_delivery:
  fields:
    delivery_id:
      required: true
      selector:
        text:

get_deliveries:
