<configuration>
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <!-- Messages quote what senders wrote, which must not act on a terminal or forge a line. -->
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss'Z',UTC} sal: %replace(%msg){'[\p{Cc}\p{Cf}]', '?'}%n</pattern>
    </encoder>
  </appender>
  <logger name="org.sal" level="INFO"/>
  <!-- A failed start is told in one sentence instead. -->
  <logger name="org.springframework.boot" level="OFF"/>
  <logger name="org.springframework.context" level="ERROR"/>
  <logger name="org.springframework.security.config" level="ERROR"/>
  <logger name="org.springframework.web" level="ERROR"/>
  <logger name="org.springdoc" level="ERROR"/>
  <!-- It repeats each failure several times a second. The input tells it once. -->
  <logger name="org.apache.kafka" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="errors"/>
  </root>
</configuration>
