# Two instances behind HAProxy, on one PostgreSQL, watched by Prometheus and Grafana. See docs/operations.md.
name: pig

x-pig: &pig
  build: ..
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # The drain below, then up to 8 seconds for the requests in flight.
  stop_grace_period: 20s
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    PIG_DATABASE: postgres://pig@postgres/pig?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    PIG_METRICS_ADDR: :9100
    PIG_DRAIN_FOR: 5s
    # Docker picks the network from these. Only HAProxy is published, and it replaces X-Forwarded-For.
    PIG_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    PIG_OPERATOR_KEY: ${PIG_OPERATOR_KEY:-}
    PIG_OPERATOR_READ_KEY: ${PIG_OPERATOR_READ_KEY:-}

services:
  pig1: *pig
  pig2: *pig

  balancer:
    image: haproxy:3.2-alpine
    restart: unless-stopped
    depends_on: [pig1, pig2]
    ports: ["${PIG_PUBLISH:-127.0.0.1:8080}:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: pig
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets a new volume up listens on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pig]
      interval: 2s
      retries: 30

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose a password for the admin of Grafana}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/pig.json
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  postgres:
  prometheus:
  grafana:
