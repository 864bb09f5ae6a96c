package dev.kagari.platforms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.android.tools.r8.ArchiveProgramResourceProvider;
import com.android.tools.r8.CompilationFailedException;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.JdkClassFileProvider;
import com.android.tools.r8.OutputMode;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The game and its libraries, and the ways to run them. */
final class Builds {
    static final Path TARGET = Path.of("target").toAbsolutePath();
    static final Path JDK = Path.of(System.getProperty("java.home"));
    /** The game's own concern, and made for Android. */
    static final Path LIBGDX = TARGET.resolve("lib/gdx.jar");

    static final String MAIN = "org.example.game.Game";
    private static final Path EXAMPLES = TARGET.resolve("../../../examples").normalize();

    private static Path desugared;

    private Builds() {}

    /** All that a game on Android may use, and the game. */
    static List<Path> jars() throws IOException {
        try (Stream<Path> libraries = Files.list(TARGET.resolve("lib"))) {
            return Stream.concat(
                            libraries
                                    .filter(jar -> !jar.getFileName().toString().startsWith("gdx"))
                                    .sorted(),
                            Stream.of(TARGET.resolve("game.jar")))
                    .toList();
        }
    }

    /** Those that the game itself needs. */
    static List<Path> gameJars() throws IOException {
        return jars().stream()
                .filter(jar -> !jar.getFileName().toString().matches(".*(gdx|twine|narraleaf|flash|importer).*"))
                .toList();
    }

    /** As every Android build compiles them, with no desugaring of the standard library. */
    static void compileForAndroid(List<Path> jars, Path output, OutputMode mode)
            throws IOException, CompilationFailedException {
        D8Command.Builder command = D8Command.builder()
                .addLibraryResourceProvider(JdkClassFileProvider.fromJdkHome(JDK))
                .addClasspathFiles(LIBGDX)
                .setMinApiLevel(26)
                .setOutput(output, mode);
        jars.forEach(jar -> command.addProgramResourceProvider(ArchiveProgramResourceProvider.fromArchive(
                jar,
                name -> name.endsWith(".class")
                        && !name.startsWith("META-INF")
                        && !name.endsWith("module-info.class"))));
        D8.run(command.build());
    }

    /** One jar of class files that are as Android's would be: with no records, no sealed types and no newer methods. */
    static synchronized Path desugared() throws IOException, CompilationFailedException {
        if (desugared == null) {
            desugared = TARGET.resolve("desugared.jar");
            compileForAndroid(jars(), desugared, OutputMode.ClassFile);
            copyResources(desugared);
        }
        return desugared;
    }

    /** Runs the game once on the saves in a folder, and gives what it printed. */
    static List<String> play(Path folder, Object... launcher) throws Exception {
        Path wiring = Files.writeString(folder.resolve("wiring.yaml"), "game: lantern\ncodecs: [gzip]\n");
        return run(Stream.concat(
                        Stream.of(launcher),
                        Stream.of(
                                wiring,
                                folder.resolve("data"),
                                EXAMPLES.resolve("ferry/ferry.ink.json"),
                                EXAMPLES.resolve("observatory/v1/main.kagari")))
                .toArray());
    }

    static List<String> playFrom(Path folder, List<Path> classPath) throws Exception {
        return play(folder, tool("java"), "-cp", pathOf(classPath), MAIN);
    }

    static String pathOf(List<Path> jars) {
        return jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    static Path tool(String name) {
        return JDK.resolve("bin").resolve(name);
    }

    static List<String> run(Object... command) throws Exception {
        var builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }

    /** The lists of providers are joined, as Android's build joins them. */
    private static void copyResources(Path target) throws IOException {
        try (FileSystem out = FileSystems.newFileSystem(target)) {
            for (Path jar : gameJars()) {
                try (FileSystem in = FileSystems.newFileSystem(jar);
                        Stream<Path> files = Files.walk(in.getPath("/"))) {
                    for (Path file : files.filter(file -> file.toString().matches("/META-INF/(services|proguard)/.+"))
                            .toList()) {
                        Path copy = out.getPath(file.toString());
                        Files.createDirectories(copy.getParent());
                        Files.writeString(
                                copy, (Files.exists(copy) ? Files.readString(copy) : "") + Files.readString(file));
                    }
                }
            }
        }
    }
}
