# export PLAUDIT_AUTH_API_KEYS=$(openssl rand -hex 24)
# docker compose up --build                      one node, on 127.0.0.1:8080
# docker compose --profile cluster up --build    two clustered nodes, on 8080 and 8081
name: plaudit

x-settings: &settings
  PLAUDIT_AUTH_API_KEYS: ${PLAUDIT_AUTH_API_KEYS:?set it to a secret of at least 16 characters}
  PLAUDIT_HTTP_HOST: 0.0.0.0
  PLAUDIT_HTTP_PORT: 8080
  PLAUDIT_REDIS_URL: redis://redis:6379
  PLAUDIT_MYSQL_URL: mysql://plaudit:${MYSQL_PASSWORD:-plaudit}@mysql:3306/plaudit

x-cluster: &cluster
  PLAUDIT_CLUSTER_MEMBERS: node-1:5701,node-2:5701

# The health check comes with the image.
x-node: &node
  build: .
  command: [serve, --config, /etc/plaudit.yaml]
  volumes:
    - ./conf/plaudit.yaml:/etc/plaudit.yaml:ro
  depends_on:
    redis: { condition: service_healthy }
    mysql: { condition: service_healthy }
  restart: unless-stopped
  # Time to answer open requests and flush.
  stop_grace_period: 40s

services:
  plaudit:
    <<: *node
    # The empty profile is the one in force when none is named, so the cluster takes this node's place.
    profiles: [""]
    environment: *settings
    ports: ["127.0.0.1:8080:8080"]

  node-1:
    <<: *node
    profiles: [cluster]
    environment:
      <<: [*settings, *cluster]
      PLAUDIT_CLUSTER_HOST: node-1
    ports: ["127.0.0.1:8080:8080"]

  node-2:
    <<: *node
    profiles: [cluster]
    environment:
      <<: [*settings, *cluster]
      PLAUDIT_CLUSTER_HOST: node-2
    ports: ["127.0.0.1:8081:8080"]

  # The stores and the cluster's ports are not published: only these containers reach them.
  redis:
    image: redis:7.4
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
    image: mysql:8.4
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
