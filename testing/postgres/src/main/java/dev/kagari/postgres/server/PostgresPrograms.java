package dev.kagari.postgres.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL's programs, run in a temporary folder that closing deletes. */
final class PostgresPrograms implements Closeable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
    private static final String UNPRIVILEGED = "nobody";

    private final Path bin;
    private final Path folder;
    private final List<String> asOwner;

    PostgresPrograms() throws IOException {
        bin = find().orElseThrow(() -> new IOException("PostgreSQL is not installed. Mark the test @NeedsPostgres."));
        folder = Files.createTempDirectory("kagari-postgres");
        if (Files.getAttribute(folder, "unix:uid").equals(0)) {
            // PostgreSQL refuses to run as root. Unlike su, setpriv leaves no process between it and us.
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
            asOwner = List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups");
        } else {
            asOwner = List.of();
        }
    }

    /** The folder that {@code kagari.postgres} names, or else Debian's newest, or else the first on the path. */
    static Optional<Path> find() {
        String chosen = System.getProperty("kagari.postgres");
        Stream<Path> debian = Stream.of(requireNonNullElse(DEBIAN.toFile().list(), new String[0]))
                .sorted(Comparator.reverseOrder())
                .map(version -> DEBIAN.resolve(version).resolve("bin"));
        Stream<Path> path = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(Path::of);
        return (chosen == null ? Stream.concat(debian, path) : Stream.of(Path.of(chosen)))
                .filter(bin -> Stream.of("initdb", "postgres", "psql")
                        .allMatch(program -> Files.isExecutable(bin.resolve(program))))
                .findFirst()
                .map(Path::toAbsolutePath);
    }

    Path folder() {
        return folder;
    }

    /** With its errors among its output. */
    Process start(String program, List<String> arguments) throws IOException {
        var command = new ArrayList<>(asOwner);
        command.add(bin.resolve(program).toString());
        command.addAll(arguments);
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        // These could point a program at another server.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        return builder.start();
    }

    /** Returns what it printed. */
    String run(String program, String... arguments) throws IOException {
        Process process = start(program, List.of(arguments));
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + output);
        }
        return output;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
