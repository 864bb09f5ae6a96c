package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A process to run, most often the packaged command. */
record Launch(ProcessBuilder builder) {
    static final Path TARGET = Project.ROOT.resolve("kagari-cli/target");
    static final String MODULE_PATH = TARGET.resolve("kagari-cli.jar") + File.pathSeparator + TARGET.resolve("lib");
    static final String CLASS_PATH = MODULE_PATH + File.separator + "*";

    record Result(int status, String out, String err) {
        List<Node> replies() throws IOException {
            var replies = new ArrayList<Node>();
            for (String line : out.lines().toList()) {
                replies.add(Node.parse(line));
            }
            return replies;
        }
    }

    static Launch of(String... command) {
        var builder = new ProcessBuilder(new ArrayList<>(List.of(command))).directory(Project.ROOT.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return new Launch(builder);
    }

    /** The command, on the module path. */
    static Launch kagari(Object... arguments) {
        return java(
                        "--enable-native-access=org.jline.nativ,org.jline.terminal.jni",
                        "-p",
                        MODULE_PATH,
                        "-m",
                        "dev.kagari.cli/dev.kagari.cli.Main")
                .with(arguments);
    }

    static Launch java(Object... arguments) {
        return of(Project.JAVA, "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData").with(arguments);
    }

    Launch with(Object... arguments) {
        Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
        return this;
    }

    Launch withVariable(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    /** Has Java print all that Kagari logs on standard error. The settings for that go in the folder. */
    Launch logging(Path folder) throws IOException {
        Path settings = Files.writeString(folder.resolve("logging.properties"), """
                handlers=java.util.logging.ConsoleHandler
                java.util.logging.ConsoleHandler.level=ALL
                dev.kagari.level=ALL
                """);
        builder.command().addAll(1, List.of("-Duser.language=en", "-Djava.util.logging.config.file=" + settings));
        return this;
    }

    Result run(String input) throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile("kagari", ".in"), input);
        try {
            Process process = builder.redirectInput(in.toFile()).start();
            var err = CompletableFuture.supplyAsync(
                    () -> process.errorReader(UTF_8).lines().collect(Collectors.joining("\n")));
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.waitFor(), out, err.join());
        } finally {
            Files.delete(in);
        }
    }

    /** Starts {@code play --json} for a conversation. */
    Talk talk() throws IOException {
        Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        var talk = new Talk(process);
        talk.reply();
        return talk;
    }

    record Talk(Process process) implements AutoCloseable {
        void send(String commands) throws IOException {
            process.getOutputStream().write((commands + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        }

        Node reply() throws IOException {
            return Node.parse(process.inputReader(UTF_8).readLine());
        }

        Node ask(String command) throws IOException {
            send(command);
            return reply();
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
