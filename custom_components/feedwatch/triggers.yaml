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
    rules: &rules
      selector:
        object:
          multiple: true
          translation_key: rules
          fields:
            field:
              required: true
              selector:
                select:
                  custom_value: true
                  mode: dropdown
                  options: [title, summary, content, link, image, audio, author, categories, duration,
                    cap_severity, cap_areadesc, cap_event, cap_urgency]
            test:
              required: true
              selector:
                select:
                  translation_key: rule_test
                  mode: dropdown
                  # The dialog of a rule translates no option, and shows these labels.
                  options:
                    - {value: is, label: is}
                    - {value: is_not, label: is not}
                    - {value: contains, label: contains}
                    - {value: not_contains, label: does not contain}
                    - {value: matches, label: matches the regular expression}
                    - {value: not_matches, label: does not match the regular expression}
                    - {value: above, label: is a number above}
                    - {value: below, label: is a number below}
            value:
              required: true
              selector:
                text:
                  multiple: true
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
