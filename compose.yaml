# Untested: no Docker engine has run this file. See docs/guides/run-the-service.md.
# Put POSTGRES_PASSWORD and HEADWATER_ADMIN_TOKEN in .env, each from `openssl rand -hex 32`.
# Any other setting, such as GITHUB_TOKEN, goes there too.
# After `docker compose up -d`, sign in with: docker compose exec server headwater login
x-headwater: &headwater
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    HEADWATER_DATABASE_URL: postgres://headwater:${POSTGRES_PASSWORD:?set it in .env}@postgres/headwater
    HEADWATER_ADMIN_TOKEN: ${HEADWATER_ADMIN_TOKEN:?set it in .env}
    HEADWATER_PUBLIC_URL: ${HEADWATER_PUBLIC_URL:-http://localhost:7411}
    HEADWATER_METRICS_ADDRESS: 0.0.0.0:9464
  # On one machine a shared volume holds the artifacts. On several, set HEADWATER_ARTIFACTS_URL.
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    start_period: 15s

services:
  server:
    <<: *headwater
    command: [serve, --host, 0.0.0.0, --no-workers]
    # Tokens travel in the clear: put a proxy with TLS in front before opening this to other machines.
    ports:
      - "127.0.0.1:7411:7411"

  worker:
    <<: *headwater
    command: [worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: headwater
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, headwater]
      interval: 5s

volumes:
  data:
  postgres:
