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
      example: 20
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
    filters:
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
        max_age_hours:
          selector:
            number:
              min: 0
              max: 87600
              mode: box
              step: any
    quiet_hours:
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
    access:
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
            object:
        user_agent:
          selector:
            text:
        verify_ssl:
          selector:
            boolean:
    advanced:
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
      example: 20
      selector:
        number:
          min: 1
          max: 100
          mode: box
    filters:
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
        max_age_hours:
          selector:
            number:
              min: 0
              max: 87600
              mode: box
              step: any
    quiet_hours:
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
    access:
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
            object:
        user_agent:
          selector:
            text:
        verify_ssl:
          selector:
            boolean:
    advanced:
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

remove_feed:
  target:
    entity:
      integration: feedwatch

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
      selector:
        datetime:
    search:
      selector:
        text:
    unread_only:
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
      selector:
        datetime:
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
      selector:
        datetime:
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
