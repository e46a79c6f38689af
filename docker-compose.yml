# export PLAUDIT_AUTH_API_KEYS=$(openssl rand -hex 24)
# docker compose up --build     one node, on 127.0.0.1:8080. See docs/development.md for a cluster.
name: plaudit

services:
  # The health check comes with the image.
  plaudit:
    build: .
    command: [serve, --config, /etc/plaudit.yaml]
    environment:
      PLAUDIT_AUTH_API_KEYS: ${PLAUDIT_AUTH_API_KEYS:?set it to a secret of at least 16 characters}
      PLAUDIT_REDIS_URL: redis://redis:6379
      PLAUDIT_MYSQL_URL: mysql://plaudit:${MYSQL_PASSWORD:-plaudit}@mysql:3306/plaudit
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./conf/plaudit.yaml:/etc/plaudit.yaml:ro
    depends_on:
      redis: { condition: service_healthy }
      mysql: { condition: service_healthy }
    restart: unless-stopped
    # Time to answer open requests and flush.
    stop_grace_period: 40s

  # The stores are not published: only these containers reach them.
  redis:
    image: docker.io/library/redis:7.4
    # volatile-lru evicts idle cache entries and never the journal, which has no expiry.
    command: [redis-server, --appendonly, "yes", --save, "", --maxmemory, 1gb, --maxmemory-policy, volatile-lru]
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  mysql:
    image: docker.io/library/mysql:8.4
    environment:
      MYSQL_DATABASE: plaudit
      MYSQL_USER: plaudit
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:-plaudit}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      # Over TCP, because the first start runs a temporary server that listens on a socket only.
      test: MYSQL_PWD="$$MYSQL_PASSWORD" mysql -h 127.0.0.1 -u plaudit -e "SELECT 1" plaudit
      interval: 2s
      start_period: 120s
    restart: unless-stopped
    stop_grace_period: 60s

volumes:
  redis:
  mysql:
