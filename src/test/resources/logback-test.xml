<configuration>
  <!-- Show more with -Dplaudit.log=DEBUG. -->
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <!-- Tests of the commands capture standard output. -->
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.plaudit" level="${plaudit.log:-WARN}"/>
  <logger name="io.vertx.redis" level="OFF"/>
  <logger name="io.vertx.sqlclient" level="OFF"/>
  <logger name="org.mariadb.jdbc" level="OFF"/>
  <logger name="org.flywaydb" level="ERROR"/>
  <logger name="com.hazelcast" level="ERROR"/>
  <logger name="io.vertx.core.eventbus.impl.clustered" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
