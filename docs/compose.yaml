# The exporter with PostgreSQL and Jaeger, to try on one machine. From the root of a clone:
#
#   export EXPORTER_TOKEN=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose -f docs/compose.yaml up --build --detach
#   docker compose -f docs/compose.yaml exec exporter /exporter submit calendar --param start=2026-01-01 --wait
#
# The dashboard is at http://127.0.0.1:8080 (sign in with the token), and Jaeger at
# http://127.0.0.1:16686. Keep the password: the database remembers the first one.
name: pawl

services:
  exporter:
    build:
      context: ..
      dockerfile: docs/Dockerfile
    environment:
      EXPORTER_DB: postgres://pawl@postgres/pawl?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 24}
      EXPORTER_TOKEN: ${EXPORTER_TOKEN:?set it to the output of openssl rand -hex 24}
      EXPORTER_TRACE_URL: http://127.0.0.1:16686/trace/
      OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - exporter:/data
      # Your own reports, in place of the starter's:
      # - ./exporter.yaml:/data/exporter.yaml:ro
    depends_on:
      postgres:
        condition: service_healthy
      jaeger:
        condition: service_started
    stop_grace_period: 30s # longer than the exporter gives its running jobs
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: pawl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 24}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, which the server that sets the database up does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pawl]
      interval: 2s
      retries: 30
    restart: unless-stopped

  jaeger:
    image: jaegertracing/jaeger:2.12.0 # keeps traces in memory
    ports:
      - 127.0.0.1:16686:16686
    restart: unless-stopped

volumes:
  exporter:
  postgres:
