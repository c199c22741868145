# A lab server. See docs/deployment.md.
name: regloom

x-password: &password ${REGLOOM_DB_PASSWORD:?Set REGLOOM_DB_PASSWORD in .env, as docs/deployment.md shows}

x-regloom: &regloom
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    REGLOOM_AUTH: accounts
    REGLOOM_DATABASE_URL: postgresql://regloom@postgres/regloom
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: *password
    REGLOOM_BROKER_URL: redis://redis/0
    # Every other setting, from .env or the shell. An empty one keeps its default.
    REGLOOM_QUOTA: ${REGLOOM_QUOTA:-}
    REGLOOM_MAX_UPLOAD: ${REGLOOM_MAX_UPLOAD:-}
    REGLOOM_JOB_MEMORY: ${REGLOOM_JOB_MEMORY:-}
    REGLOOM_JOB_SECONDS: ${REGLOOM_JOB_SECONDS:-}
    REGLOOM_THREADS: ${REGLOOM_THREADS:-}
    REGLOOM_MIN_FREE_DISK: ${REGLOOM_MIN_FREE_DISK:-}
    REGLOOM_LEASE_SECONDS: ${REGLOOM_LEASE_SECONDS:-}
    REGLOOM_WARM_UP: ${REGLOOM_WARM_UP:-}
    REGLOOM_LOG_FORMAT: ${REGLOOM_LOG_FORMAT:-}
    REGLOOM_RESOURCES_DOWNLOADS: ${REGLOOM_RESOURCES_DOWNLOADS:-}
    REGLOOM_RESOURCES_URL: ${REGLOOM_RESOURCES_URL:-}
    REGLOOM_RESOURCES_COMMERCIAL: ${REGLOOM_RESOURCES_COMMERCIAL:-}
    # A proxy on the host reaches the container from Docker's own network.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12}
  volumes:
    - data:/data
    - kernels:/cache
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *regloom
    command: [regloom, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - "127.0.0.1:${REGLOOM_PORT:-8000}:8000"
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/api/v1/health')"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *regloom
    command: [regloom, worker]
    healthcheck:
      test: [CMD, regloom, worker, --check]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: regloom
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, regloom]
      interval: 5s
      start_period: 60s

  # It holds only wake-up calls, so it saves nothing.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
  kernels:
