<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kagari</groupId>
    <artifactId>kagari-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kagari-cli</artifactId>
  <description>The kagari command</description>

  <dependencies>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-core</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-backend-local</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-ink</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-script</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>kagari-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <!-- Without versions, an upgraded jar replaces the old one. -->
              <stripVersion>true</stripVersion>
              <overWriteSnapshots>true</overWriteSnapshots>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
