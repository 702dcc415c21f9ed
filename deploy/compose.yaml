# A cluster on one machine, with gRPC on localhost:7400 and HTTP on localhost:7480. From this folder:
#
#   docker compose up --build --wait --scale placer=3
#   docker compose exec -T gateway cat /run/secrets/diorama/token
name: diorama

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  DIORAMA_HTTP: 0.0.0.0:7480
  DIORAMA_REDIS: redis://redis:6379
  DIORAMA_REDIS_PASSWORD_FILE: /run/secrets/diorama/redis-password
  DIORAMA_BUS_KEY_FILE: /run/secrets/diorama/bus-key
  DIORAMA_TOKENS_FILE: /run/secrets/diorama/tokens.csv

x-server: &server
  <<: *confined
  image: diorama:0.2.0
  pull_policy: never
  restart: unless-stopped
  environment:
    <<: *settings
    DIORAMA_BUS: tcp://gateway:7401
  volumes: ["secrets:/run/secrets/diorama:ro", /var/lib/diorama]
  tmpfs: [/tmp]
  depends_on:
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7480/readyz"]
    interval: 5s
    start_period: 1m
  # --drain is 25 seconds.
  stop_grace_period: 35s

services:
  # Makes the keys and a token, once.
  secrets:
    <<: *confined
    image: diorama:0.2.0
    build: {context: .., dockerfile: deploy/Dockerfile}
    network_mode: none
    volumes: ["secrets:/var/lib/diorama"]
    command:
      - sh
      - -ec
      - |
        cd /var/lib/diorama
        for name in bus-key redis-password token; do
          test -s $$name || openssl rand -hex 24 > $$name
        done
        test -s tokens.csv ||
          printf 'name,token,scopes\noperators,%s,generate play administer\n' "$$(cat token)" > tokens.csv

  redis:
    <<: *confined
    image: redis:7.2
    user: redis
    restart: unless-stopped
    volumes: ["secrets:/run/secrets/diorama:ro", "redis:/data"]
    depends_on:
      secrets: {condition: service_completed_successfully}
    # Redis reads no password from a file, but takes its hash.
    command:
      - sh
      - -ec
      - |
        hash=$$(printf %s "$$(cat /run/secrets/diorama/redis-password)" | sha256sum | cut -c-64)
        exec redis-server --bind 0.0.0.0 --dir /data --save '' --appendonly yes --appendfsync always \
          --maxmemory-policy noeviction --user default on "#$$hash" '~*' '&*' +@all
    healthcheck:
      test:
        - CMD-SHELL
        - REDISCLI_AUTH=$$(cat /run/secrets/diorama/redis-password) redis-cli -h 127.0.0.1 ping | grep -qx PONG
      interval: 2s
      start_period: 5m

  gateway:
    <<: *server
    command: [diorama-gateway]
    environment:
      <<: *settings
      DIORAMA_GRPC: 0.0.0.0:7400
      DIORAMA_BUS: tcp://0.0.0.0:7401
    ports: ["127.0.0.1:7400:7400", "127.0.0.1:7480:7480"]
    # It starts after the workers so that it stops before them: its drain needs them.
    depends_on: [expander, relations, assets, placer, renderer, mediator]

  expander: {<<: *server, command: [diorama-expander]}
  relations: {<<: *server, command: [diorama-relations]}
  assets: {<<: *server, command: [diorama-assets]}
  placer: {<<: *server, command: [diorama-placer]}
  renderer: {<<: *server, command: [diorama-renderer]}
  mediator: {<<: *server, command: [diorama-mediator]}

volumes:
  redis: {}
  secrets: {}
