<configuration>
  <!-- Standard output belongs to what a command produces, such as an export. -->
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z',UTC} %-5level %logger{0}: %msg%replace( %kvp){'^ $', ''}%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.plaudit" level="${plaudit.log:-INFO}"/>
  <!-- These log every failed call. Plaudit logs one line when a server goes and one when it returns. -->
  <logger name="io.vertx.redis" level="OFF"/>
  <logger name="io.vertx.sqlclient" level="OFF"/>
  <logger name="io.vertx.core.net.impl.ConnectionBase" level="OFF"/>
  <logger name="org.mariadb.jdbc" level="OFF"/>
  <logger name="org.flywaydb" level="ERROR"/>
  <!-- These log every message to a node that has gone. Clustering logs one line when a node goes or comes. -->
  <logger name="com.hazelcast" level="ERROR"/>
  <logger name="io.vertx.core.eventbus.impl.clustered" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
