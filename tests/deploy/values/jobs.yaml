# The bundled Redis, with every Job.
catalog:
  job: true
  schedule: 0 3 * * *
  requests: |
    prompt,seed
    prison cell,1-2
    gong room,1
  settings: {formats: json}
knowledge:
  url: http://files.example.com:8080/edges.csv
  files:
    ours.facts: |
      format: 1
      source: a test

      place: gong room
        area: 9-12
        has: stool, 2
  volume:
    existingClaim: knowledge
    paths: [more.facts]
