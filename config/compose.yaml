# Two gateways on one PostgreSQL, behind a load balancer on 127.0.0.1:8787. docs/postgres.md explains it.
# In a clone, write .env with POSTGRES_PASSWORD and your tokens, and forkline.yaml with
#   database: { url: "${DATABASE_URL}" }
#   http: { host: 0.0.0.0 }
#   channels: { webchat: {} }
# Then run:
#   npm pack && docker compose --env-file .env -f config/compose.yaml up --build
name: forkline

x-gateway: &gateway
  build: { context: .., dockerfile: config/Dockerfile }
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
  env_file: ../.env
  environment:
    DATABASE_URL: postgres://forkline:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env, with letters and digits only}@postgres/forkline
    FORKLINE_CONFIG: /etc/forkline/forkline.yaml
  volumes:
    - ../forkline.yaml:/etc/forkline/forkline.yaml:ro

services:
  gateway-1: { <<: *gateway, hostname: gateway-1 }
  gateway-2: { <<: *gateway, hostname: gateway-2 }

  balancer:
    image: caddy:2
    restart: unless-stopped
    ports: ["127.0.0.1:8787:8787"]
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: forkline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=forkline]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data

configs:
  caddyfile:
    content: |
      :8787 {
        reverse_proxy gateway-1:8787 gateway-2:8787 {
          lb_try_duration 5s
          fail_duration 10s
        }
      }

volumes:
  postgres:
