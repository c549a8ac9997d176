# A self-assessment. A custom integration has no tier, and the manifest claims none.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: The coordinator ticks every 30 seconds, but a feed is asked hourly by default.
  brands:
    status: done
    comment: The icons are in brand/, where Home Assistant looks for a custom integration's.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: There are no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      Set-up makes no request, so that a restart costs the servers nothing and no feed can stop
      the others.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: exempt
    comment: >-
      The entities show stored items and the schedule, which stay true while a server is down.
      The problem sensor shows the failure.
  integration-owner:
    status: exempt
    comment: The repository has no public address or owner yet, so codeowners is empty.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow:
    status: exempt
    comment: >-
      Credentials belong to subentries, which have no reauthentication flow. A repair with a form
      for new credentials takes its place.
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery:
    status: exempt
    comment: Feeds do not announce themselves on the network.
  discovery-update-info:
    status: exempt
    comment: There is no discovery. A feed's address follows permanent redirects.
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices:
    status: exempt
    comment: It reads feeds, not devices. docs/formats.md lists the formats.
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices: done
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow:
    status: done
    comment: For each feed. The entry itself has only options.
  repair-issues: done
  stale-devices:
    status: done
    comment: A feed's device is removed with its subentry.

  # Platinum
  async-dependency:
    status: exempt
    comment: >-
      Requests go through aiohttp. The parsers do no IO and are bound by the CPU, so they run in
      the executor.
  inject-websession: done
  strict-typing: done
