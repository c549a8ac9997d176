new_item:
  target:
    entity:
      integration: feedwatch
  fields:
    include:
      selector:
        text:
          multiple: true
    exclude:
      selector:
        text:
          multiple: true
    one_at_a_time:
      required: true
      default: true
      selector:
        boolean:

new_batch:
  target:
    entity:
      integration: feedwatch
  fields:
    include:
      selector:
        text:
          multiple: true
    exclude:
      selector:
        text:
          multiple: true
    one_at_a_time:
      required: true
      default: true
      selector:
        boolean:

item_updated:
  target:
    entity:
      integration: feedwatch
  fields:
    include:
      selector:
        text:
          multiple: true
    exclude:
      selector:
        text:
          multiple: true
    one_at_a_time:
      required: true
      default: true
      selector:
        boolean:
