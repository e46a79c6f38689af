# docker compose -f docker-compose.yml -f deploy/compose-cluster.yml up --build
# Adds a second node on 127.0.0.1:8081, and one event bus for both. The cluster's ports are not published.
services:
  plaudit:
    environment:
      PLAUDIT_CLUSTER_MEMBERS: plaudit:5701,plaudit-2:5701
      PLAUDIT_CLUSTER_HOST: plaudit

  plaudit-2:
    build: .
    command: [serve, --config, /etc/plaudit.yaml]
    environment:
      PLAUDIT_AUTH_API_KEYS: ${PLAUDIT_AUTH_API_KEYS}
      PLAUDIT_REDIS_URL: redis://redis:6379
      PLAUDIT_MYSQL_URL: mysql://plaudit:${MYSQL_PASSWORD:-plaudit}@mysql:3306/plaudit
      PLAUDIT_CLUSTER_MEMBERS: plaudit:5701,plaudit-2:5701
      PLAUDIT_CLUSTER_HOST: plaudit-2
    ports: ["127.0.0.1:8081:8080"]
    volumes:
      - ./conf/plaudit.yaml:/etc/plaudit.yaml:ro
    depends_on:
      redis: { condition: service_healthy }
      mysql: { condition: service_healthy }
    restart: unless-stopped
    stop_grace_period: 40s
