package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars: what they depend on, and that they work on the module path and on the class path alike. */
class PackagingIT {
    private static final Path LIB = Launch.TARGET.resolve("lib");
    private static final Set<String> SHARED_BY_BACKENDS =
            Set.of("dev.kagari.backends.remote", "dev.kagari.backends.drives");
    /** The command starts the server and takes Guice modules, the server gives the browser backends their connection, and the tools are a part of core. */
    private static final Map<String, Set<String>> FRONT_ENDS = Map.of(
            "dev.kagari.tools",
            Set.of("dev.kagari.core"),
            "dev.kagari.cli",
            Set.of("dev.kagari.web", "dev.kagari.guice"),
            "dev.kagari.web",
            Set.of("dev.kagari.backends.browser"));

    @TempDir
    Path folder;

    private static List<ModuleReference> ours() {
        return ModuleFinder.of(LIB, Launch.TARGET.resolve("kagari-cli.jar")).findAll().stream()
                .filter(module -> module.descriptor().name().startsWith("dev.kagari."))
                .toList();
    }

    private static List<String> requirements(ModuleReference module) {
        return module.descriptor().requires().stream()
                .map(ModuleDescriptor.Requires::name)
                .toList();
    }

    @Test
    void noModuleDependsOnCoreOrAProviderAndOnlyOneOnGuice() {
        assertThat(ours()).hasSizeGreaterThanOrEqualTo(5).allSatisfy(module -> {
            String name = module.descriptor().name();
            assertThat(module.descriptor().isAutomatic()).as(name).isFalse();
            assertThat(requirements(module))
                    .as(name)
                    .filteredOn(other -> other.startsWith("dev.kagari."))
                    .filteredOn(
                            other -> !SHARED_BY_BACKENDS.contains(other) || !name.startsWith("dev.kagari.backends."))
                    .filteredOn(
                            other -> !FRONT_ENDS.getOrDefault(name, Set.of()).contains(other))
                    .isSubsetOf("dev.kagari.api", "dev.kagari.json", "dev.kagari.contract");
            assertThat(requirements(module).contains("com.google.guice"))
                    .as(name)
                    .isEqualTo(name.equals("dev.kagari.guice"));
            assertThat(module.descriptor().exports())
                    .as(name)
                    .filteredOn(export -> !SHARED_BY_BACKENDS.contains(name) || !export.isQualified())
                    .filteredOn(export -> !export.isQualified()
                            || !export.targets().stream().allMatch(target -> target.startsWith("dev.kagari.")))
                    .allMatch(
                            export -> export.source()
                                    .matches(
                                            "dev\\.kagari\\.(api(\\.(check|preview|state|storage|story|story\\.landmarks|sync|wiring))?|json|guice|contract|web|browser)"));
        });
    }

    @Test
    void everyProviderIsDeclaredForTheClassPathToo() throws IOException {
        int services = 0;
        for (ModuleReference module : ours()) {
            try (var reader = module.open()) {
                for (ModuleDescriptor.Provides provides : module.descriptor().provides()) {
                    try (InputStream file = reader.open("META-INF/services/" + provides.service())
                            .orElseThrow()) {
                        assertThat(new String(file.readAllBytes(), UTF_8).lines())
                                .containsExactlyElementsOf(provides.providers());
                        services++;
                    }
                }
            }
        }
        assertThat(services).isGreaterThanOrEqualTo(3);
    }

    @Test
    void commandRunsOnTheClassPath() throws Exception {
        Launch.Result result = Launch.java(
                        "-cp",
                        Launch.CLASS_PATH,
                        "dev.kagari.cli.Main",
                        "play",
                        Project.FERRY,
                        "--json",
                        "--data",
                        folder)
                .run("next\nnext\nsave 0\nload 0\n");
        assertThat(result.err()).isEmpty();
        assertThat(result.replies()).hasSize(6).allMatch(reply -> reply.is("ok"));
    }

    @Test
    void readmeExampleRunsOnBothPaths() throws Exception {
        Path classes = folder.resolve("classes");
        String api = LIB.resolve("kagari-api.jar") + File.pathSeparator + LIB.resolve("jspecify.jar");
        String source = Project.ROOT
                .resolve("examples/first-game/src/main/java/org/example/firstgame/FirstGame.java")
                .toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-cp", api, "-d", classes.toString(), source))
                .isZero();

        for (Launch launch : List.of(
                Launch.java("-cp", classes + File.pathSeparator + Launch.CLASS_PATH),
                Launch.java("-cp", classes, "-p", LIB, "--add-modules", "dev.kagari.api"))) {
            Launch.Result result = launch.with("org.example.firstgame.FirstGame")
                    .withVariable("HOME", folder)
                    .withVariable("XDG_DATA_HOME", folder)
                    .withVariable("APPDATA", folder)
                    .run("");
            assertThat(result.err()).isEmpty();
            assertThat(result.out().lines()).hasSize(2).first().asString().startsWith("The bridge opens");
        }
    }
}
