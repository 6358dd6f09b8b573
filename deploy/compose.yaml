# See docs/operator/deploy.md.
name: songket

services:
  bot: &songket
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
      - cache:/cache
      - backups:/backups
    # For a webhook, behind a TLS proxy on this machine. A bot that polls does not listen.
    ports:
      - 127.0.0.1:8088:8088
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    mem_limit: 1g
    pids_limit: 256
    ulimits:
      core: 0
    logging:
      driver: local

  # Makes a backup whenever the newest is a day old, so a restart adds none and skips none.
  backup:
    <<: *songket
    ports: []
    network_mode: none
    entrypoint: [sh, -c]
    command:
      - |
        while true; do
          find /backups -name 'songket-backup-*.zip' -mmin -1440 | grep -q . ||
            songket backup /backups --keep-days 14
          sleep 600
        done
    healthcheck:
      test: find /backups -name 'songket-backup-*.zip' -mmin -1560 | grep -q .
      start_period: 20m

volumes:
  data:
  cache:
  backups:
