<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kagari</groupId>
    <artifactId>kagari-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kagari-acceptance</artifactId>
  <description>Tests of the whole product: all modules together, and the packaged jars in processes of their own</description>

  <dependencies>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-api</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-core</artifactId>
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
      <artifactId>kagari-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
