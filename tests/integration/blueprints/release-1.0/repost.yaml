blueprint:
  name: "Feedwatch: repost a feed at a steady pace"
  description: >-
    Posts each new item through an action such as mastodon.post or a rest_command, with a
    least time between two posts. Waiting posts survive a restart.
  domain: automation
  input:
    feeds:
      name: Feeds
      selector:
        target:
          entity:
            integration: feedwatch
    post_action:
      name: Action that posts
      default: mastodon.post
      selector:
        text:
    text_field:
      name: Field for the text
      description: The field of that action that gets the title and the link.
      default: status
      selector:
        text:
    other_data:
      name: Other data
      description: Further fields for the action, such as config_entry_id for Mastodon.
      default: {}
      selector:
        object:
    post_target:
      name: Target of the action
      description: Only for an action that needs one.
      default: {}
      selector:
        target:
    spacing:
      name: Least time between posts
      default:
        minutes: 30
      selector:
        duration:

variables:
  text_field: !input text_field
  other_data: !input other_data

triggers:
  - trigger: feedwatch.new_item
    target: !input feeds

actions:
  - action: feedwatch.schedule_delivery
    data:
      name: "{{ trigger.item.title }}"
      action: !input post_action
      target: !input post_target
      spacing: !input spacing
      data: >-
        {{ dict(other_data or {},
                **{text_field: (trigger.item.title ~ ' ' ~ (trigger.item.link or '')) | trim}) }}
