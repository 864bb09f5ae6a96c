<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kagari</groupId>
    <artifactId>kagari-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kagari-web</artifactId>
  <description>The browser player and the author's preview</description>

  <properties>
    <!-- These tests are long, and the rest of the build waits for them. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-json</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-backend-browser</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-jetty-server</artifactId>
      <version>12.1.15</version>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-tools</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-backend-local</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-ink</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-script</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For its copy of axe-core alone. -->
      <groupId>com.deque.html.axe-core</groupId>
      <artifactId>playwright</artifactId>
      <version>4.10.2</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
