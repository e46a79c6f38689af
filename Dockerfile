FROM docker.io/library/maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY src/main src/main
RUN mvn -B -q -Dquick -Dmaven.test.skip=true package

FROM docker.io/library/eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home plaudit
COPY --from=build /build/target/plaudit.jar /opt/plaudit.jar

# A number, so that Kubernetes can tell that it is not root.
USER 10001
# Reachable from outside the container, so Plaudit refuses to start without credentials.
ENV PLAUDIT_HTTP_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
    CMD curl -fsS "http://127.0.0.1:${PLAUDIT_HTTP_PORT:-8080}/health/ready" || exit 1

# With under 2 GB or two cores, the JVM would choose a collector that stops every thread for longer.
ENTRYPOINT ["java", "-XX:+UseG1GC", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/plaudit.jar"]
CMD ["serve"]
