package dev.kagari.platforms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.android.tools.r8.JdkClassFileProvider;
import com.android.tools.r8.OutputMode;
import com.android.tools.r8.R8;
import com.android.tools.r8.R8Command;
import com.android.tools.r8.origin.Origin;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.codehaus.mojo.animal_sniffer.ClassListBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be known of Android without a device. */
class AndroidIT {
    private static final Pattern UNDEFINED = Pattern.compile("([\\w$]+)\\.class\\S*: .*Undefined reference: (.*)");

    @TempDir
    Path folder;

    @Test
    void jarsUseOnlyWhatAndroid8Has() throws Exception {
        var report = new ByteArrayOutputStream();
        var logger = new PrintWriterLogger(new PrintStream(report, true, UTF_8));
        var own = new ClassListBuilder(logger);
        own.process(Builds.desugared().toFile());
        own.process(Builds.LIBGDX.toFile());
        try (InputStream android = Files.newInputStream(Builds.TARGET.resolve("android-26.signature"))) {
            var checker = new SignatureChecker(android, own.getPackages(), logger);
            checker.setSourcePath(List.of());
            checker.process(Builds.desugared().toFile());
        }
        Map<String, List<String>> missing = UNDEFINED
                .matcher(report.toString(UTF_8))
                .results()
                .collect(Collectors.groupingBy(
                        use -> use.group(1).split("\\$", -1)[0],
                        Collectors.mapping(use -> use.group(2), Collectors.toList())));

        // A game never loads the first, and Jackson goes on without the second.
        assertThat(missing).containsOnlyKeys("Plugins", "Java7SupportImpl");
    }

    @Test
    void jarsCanBeDexed() throws Exception {
        Builds.compileForAndroid(Builds.jars(), folder, OutputMode.DexIndexed);
        assertThat(folder.resolve("classes.dex")).isNotEmptyFile();
    }

    /** Each build loads what the one before it saved. The game's only rule stands for what an app's manifest gives. */
    @Test
    void savesGoFromBuildToBuildHoweverEachIsShrunkAndRenamed() throws Exception {
        List<List<Path>> builds = List.of(
                List.of(shrink(Builds.gameJars(), "first")),
                List.of(shrink(List.of(Builds.desugared()), "second")),
                List.of(Builds.desugared()),
                Builds.gameJars());
        Path reference = Files.createDirectory(folder.resolve("reference"));
        for (int i = 0; i < builds.size(); i++) {
            List<String> printed = Builds.playFrom(folder, builds.get(i));

            assertThat(printed.get(0)).isEqualTo("Mio visit " + (i + 1) + " 1,2 [SNOW] 3 oil shared");
            assertThat(printed.get(1)).startsWith(i == 0 ? "new" : "loaded");
            assertThat(printed).isEqualTo(Builds.playFrom(reference, Builds.gameJars()));
        }
    }

    private Path shrink(List<Path> jars, String name) throws Exception {
        Path shrunk = folder.resolve(name + ".jar");
        Path names = Files.write(
                folder.resolve(name + ".txt"),
                IntStream.range(0, 500).mapToObj(i -> name + i).toList());
        R8.run(R8Command.builder()
                .addProgramFiles(jars)
                .addLibraryResourceProvider(JdkClassFileProvider.fromJdkHome(Builds.JDK))
                .addProguardConfiguration(
                        List.of(
                                "-keep class " + Builds.MAIN + " { public static void main(java.lang.String[]); }",
                                "-allowaccessmodification",
                                "-repackageclasses",
                                "-obfuscationdictionary " + names,
                                "-classobfuscationdictionary " + names),
                        Origin.unknown())
                .setOutput(shrunk, OutputMode.ClassFile)
                .build());
        try (var jar = new ZipFile(shrunk.toFile())) {
            assertThat(jar.stream().map(entry -> entry.getName()))
                    .contains(name + "1.class")
                    .noneMatch(entry -> entry.contains("StorySession"));
        }
        return shrunk;
    }
}
