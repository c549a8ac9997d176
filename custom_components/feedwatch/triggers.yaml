new_item: &new
  target: &target
    entity:
      integration: feedwatch
  fields:
    include: &words
      selector:
        text:
          multiple: true
    exclude: *words
    # flows/rules.py puts the form for rules in.
    rules: &rules
      selector:
        object:
    skip_duplicates:
      selector:
        boolean:
    one_at_a_time: &one_at_a_time
      required: true
      default: true
      selector:
        boolean:

new_batch: *new

item_updated: &changed
  target: *target
  fields:
    include: *words
    exclude: *words
    rules: *rules
    one_at_a_time: *one_at_a_time

item_ended:
  target: *target
  fields:
    include: *words
    exclude: *words
    rules: *rules
    after_good_poll:
      selector:
        boolean:
    one_at_a_time: *one_at_a_time

item_saved: *changed
