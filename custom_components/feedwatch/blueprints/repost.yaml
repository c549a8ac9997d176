blueprint:
  name: "Feedwatch: repost a feed at a steady pace"
  description: >-
    Posts each new item on Mastodon, or through another action such as a rest_command, with a
    least time between two posts. Waiting posts survive a restart.
  domain: automation
  input:
    feeds:
      name: Feeds or topics
      selector:
        target:
          entity:
            integration: feedwatch
    account:
      name: Mastodon account
      description: You can leave this empty if you have only one, or post with another action.
      default: ""
      selector:
        config_entry:
          integration: mastodon
    message:
      name: Message
      description: A template. If it gives no text for an item, nothing is posted.
      default: "{{ trigger.item.title }} {{ trigger.item.link or '' }}"
      selector:
        template:
    spacing:
      name: Least time between posts
      default:
        minutes: 30
      selector:
        duration:
    other_action:
      name: Another action, or more fields
      collapsed: true
      input:
        post_action:
          name: Action that posts
          default: mastodon.post
          selector:
            text:
        text_field:
          name: Field for the text
          description: The field of that action that gets the message.
          default: status
          selector:
            text:
        other_data:
          name: Other data
          description: "Further fields for the action, such as `visibility: unlisted`."
          default: {}
          selector:
            object:
        post_target:
          name: Target of the action
          description: Only for an action that needs one.
          default: {}
          selector:
            target:

variables:
  account: !input account
  post_action: !input post_action
  post_target: !input post_target
  spacing: !input spacing
  text_field: !input text_field
  other_data: !input other_data

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

actions:
  - alias: Under "Run actions", take the newest item
    if: "{{ trigger.item is undefined }}"
    then:
      - action: feedwatch.get_items
        target: !input feeds
        data:
          limit: 1
          include_content: true
        response_variable: found
      - if: "{{ not found['items'] }}"
        then:
          - stop: The feeds keep no item yet.
            error: true
      - variables:
          trigger:
            item: "{{ found['items'][0] }}"
  - variables:
      # Home Assistant reads a result such as 3.10 as a number. If the title reads the same,
      # the message was the title, and that is posted as it is written.
      message: !input message
      title: "{{ trigger.item.title }}"
  - condition: template
    value_template: "{{ message != '' }}"
  - action: feedwatch.schedule_delivery
    # The outbox adds the account if there is only one, and a key by which a retry is known.
    data: >-
      {% set text = trigger.item.title if message == title else message | string %}
      {% set login = {'config_entry_id': account} if account and post_action == 'mastodon.post' else {} %}
      {{ {
        'name': trigger.item.title,
        'action': post_action,
        'target': post_target,
        'spacing': spacing,
        'data': combine(login, other_data or {}, {text_field: text}),
      } }}
