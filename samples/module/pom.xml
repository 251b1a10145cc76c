<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- It builds with SAL, under the same checks. 'sal module new' writes a project that stands alone. -->
  <parent>
    <groupId>org.sal</groupId>
    <artifactId>sal</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>sal-sample-module</artifactId>
  <description>A module that reads the information pool</description>

  <dependencies>
    <dependency>
      <groupId>org.sal</groupId>
      <artifactId>sal-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>hosts-at-risk</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Sal-Api-Version>1</Sal-Api-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
