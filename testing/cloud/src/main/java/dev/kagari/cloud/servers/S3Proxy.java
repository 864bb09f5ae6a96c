package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;

/** A real S3 server in a process of its own, with the bucket {@code saves} in a folder that outlives it. */
public final class S3Proxy implements AutoCloseable {
    /** The environment variable that names the server's jar. Without it, the tests that need one are skipped. */
    public static final String JAR = "KAGARI_TEST_S3PROXY";

    public static final String ACCESS_KEY = "proxy-access-key";
    public static final String SECRET_KEY = "proxy-secret-key";

    private final Path settings;
    private final int port;
    private Process process;

    public S3Proxy(Path folder) throws IOException {
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path buckets = Files.createDirectories(folder.resolve("buckets/saves")).getParent();
        settings = Files.writeString(folder.resolve("s3proxy.conf"), """
                s3proxy.endpoint=%s
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                jclouds.provider=filesystem
                jclouds.identity=unused
                jclouds.credential=unused
                jclouds.filesystem.basedir=%s
                """.formatted(
                        address(), ACCESS_KEY, SECRET_KEY, buckets.toString().replace('\\', '/')));
        start();
    }

    public String address() {
        return "http://127.0.0.1:" + port;
    }

    /** The folder that holds an object in each file. */
    public Path bucket() {
        return settings.resolveSibling("buckets/saves");
    }

    /** Returns once it listens. */
    public void start() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ProcessBuilder(
                java, "-XX:TieredStopAtLevel=1", "-jar", System.getenv(JAR), "--properties", settings.toString());
        command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = command.redirectErrorStream(true).start();
        BufferedReader log = process.inputReader(UTF_8);
        var lines = new ArrayList<String>();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.matches(".*Started \\S*\\bServer@.*")) {
                // A full pipe would stop the server.
                var drain = new Thread(() -> discard(log));
                drain.setDaemon(true);
                drain.start();
                return;
            }
            lines.add(line);
        }
        throw new IOException("S3Proxy did not start: " + lines);
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private static void discard(Reader log) {
        try {
            log.transferTo(Writer.nullWriter());
        } catch (IOException killed) {
            // Its output ends with it.
        }
    }
}
