package dev.kagari.postgres.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.wiring.Store;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL of a test's own, on a free loopback port, which the test can kill, freeze and start again. Closing
 * ends it and deletes its files. Mark the test {@link NeedsPostgres}.
 */
public final class PostgresServer implements Closeable {
    /** An ordinary role, which owns the databases. */
    public static final String USER = "game";

    public static final String PASSWORD = "lantern-7Qx";

    private static final String ADMIN = "admin";
    private static final int START_ATTEMPTS = 20;

    private final PostgresPrograms programs = new PostgresPrograms();
    private final Thread atExit = new Thread(this::closeAtExit);
    private final List<String> arguments = new ArrayList<>();
    private final int port;
    private @Nullable Process postmaster;
    private int databases;

    private PostgresServer(List<String> settings) throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        arguments.addAll(List.of("-D", "data", "-h", "127.0.0.1", "-p", "" + port, "-k", "" + programs.folder()));
        // Shared memory that a killed server would leave behind goes into the folder.
        Stream.concat(Stream.of("fsync=off", "dynamic_shared_memory_type=mmap"), settings.stream())
                .forEach(setting -> arguments.addAll(List.of("-c", setting)));
    }

    public static boolean isInstalled() {
        return PostgresPrograms.find().isPresent();
    }

    /**
     * Starts a server with no databases. It does not sync its files, which only a power cut would show.
     *
     * @param settings of the server, such as {@code fsync=on}
     */
    public static PostgresServer start(String... settings) throws IOException {
        var server = new PostgresServer(List.of(settings));
        Runtime.getRuntime().addShutdownHook(server.atExit);
        server.programs.run(
                "initdb",
                "-D",
                "data",
                "-U",
                ADMIN,
                "-E",
                "UTF8",
                "--no-sync",
                "--auth-local=trust",
                "--auth-host=scram-sha-256");
        server.restart();
        server.sql("postgres", "CREATE ROLE " + USER + " LOGIN PASSWORD '" + PASSWORD + "'");
        return server;
    }

    public int port() {
        return port;
    }

    /** Creates an empty database, and returns its name. */
    public synchronized String newDatabase() throws IOException {
        String name = "saves" + ++databases;
        sql("postgres", "CREATE DATABASE " + name + " OWNER " + USER);
        return name;
    }

    /** The JDBC URL of a database, without the user and the password. */
    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
    }

    /** A database as a wiring's store. */
    public Store store(String name, String database) {
        return Store.of(name, "postgres")
                .with("url", url(database))
                .with("user", USER)
                .with("password", PASSWORD);
    }

    /** Runs SQL as the superuser, and returns the rows: one a line, with {@code |} between the columns. */
    public String sql(String database, String sql) throws IOException {
        return programs.run(
                "psql", "-XAtq", "-h", "" + programs.folder(), "-p", "" + port, "-U", ADMIN, "-d", database, "-c", sql);
    }

    /** Ends all its processes as {@code kill -9} does, frozen or not. */
    public synchronized void kill() throws IOException {
        Process running = postmaster;
        if (running != null) {
            // Or it would start new processes in place of those that die.
            signal("STOP", Stream.of(running.toHandle()));
            running.descendants().forEach(ProcessHandle::destroyForcibly);
            running.destroyForcibly().onExit().join();
            postmaster = null;
        }
    }

    /** Kills it if it runs, starts it on the same port and files, and waits until it takes connections. */
    public synchronized void restart() throws IOException {
        kill();
        var log = new ArrayList<String>();
        // It refuses to start while a killed process still holds its memory.
        for (int attempt = 0; attempt < START_ATTEMPTS; attempt++) {
            log.clear();
            Process starting = programs.start("postgres", arguments);
            BufferedReader output = starting.inputReader(UTF_8);
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.contains("is ready to accept")) {
                    postmaster = starting;
                    drain(output);
                    return;
                }
                log.add(line);
            }
            starting.onExit().join();
        }
        throw new IOException("PostgreSQL did not start: " + String.join("\n", log));
    }

    /** Stops all its processes, so that connections stay open and nothing answers. */
    public synchronized void freeze() throws IOException {
        ProcessHandle running = requireNonNull(postmaster, "It is not running.").toHandle();
        signal("STOP", Stream.of(running));
        signal("STOP", running.descendants());
    }

    public synchronized void thaw() throws IOException {
        ProcessHandle running = requireNonNull(postmaster, "It is not running.").toHandle();
        signal("CONT", Stream.concat(running.descendants(), Stream.of(running)));
    }

    @Override
    public void close() throws IOException {
        if (Runtime.getRuntime().removeShutdownHook(atExit)) {
            remove();
        }
    }

    private synchronized void remove() throws IOException {
        try (programs) {
            // Only an orderly exit gives back its System V memory, and only a server that runs can make one.
            if (postmaster == null && Files.exists(programs.folder().resolve("data/postmaster.pid"))) {
                restart();
            }
            Process running = postmaster;
            if (running != null) {
                thaw();
                signal("QUIT", Stream.of(running.toHandle()));
                running.onExit().join();
            }
        }
    }

    private void closeAtExit() {
        try {
            remove();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The shell's own kill, since a bare system has no other. A process may have ended meanwhile. */
    private static void signal(String name, Stream<ProcessHandle> processes) throws IOException {
        String ids = processes.map(process -> "" + process.pid()).collect(joining(" "));
        new ProcessBuilder("sh", "-c", "kill -s " + name + " " + ids)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join();
    }

    /** A server whose log nobody reads would stop. */
    private static void drain(BufferedReader output) {
        var thread = new Thread(
                () -> {
                    try (output) {
                        output.transferTo(Writer.nullWriter());
                    } catch (IOException e) {
                        // Killing the server closes the stream.
                    }
                },
                "postgres-log");
        thread.setDaemon(true);
        thread.start();
    }
}
