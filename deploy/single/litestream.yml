exec: /usr/local/bin/pig

# The default of a day would leave nothing to go back to after a weekend's mistake.
snapshot:
  interval: 24h
  retention: 720h

dbs:
  - path: ${PIG_DATABASE}
    # Without this, one start on an empty disk would make an empty database the latest backup.
    restore-if-db-not-exists: true
    replica:
      url: ${REPLICA_URL}
