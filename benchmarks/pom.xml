<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kagari</groupId>
    <artifactId>kagari-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>kagari-benchmarks</artifactId>
  <description>JMH benchmarks, reported as ratios to a baseline of the same run</description>

  <dependencies>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-backend-local</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-ink</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-engine-script</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-backend-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kagari</groupId>
      <artifactId>kagari-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
      <version>5.7.1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <finalName>kagari-benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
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
