package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.inject.Guice;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.examples.studio.StudioModule;
import dev.kagari.examples.wiring.ThreeWayModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Wirings, plugins and the h2 backend, through the packaged command. */
@Timeout(180)
class WiringIT {
    private static final Path THREE_WAY = Project.ROOT.resolve("examples/wiring/three-way.yaml");
    private static final Path PLUGIN = Project.ROOT.resolve("examples/plugin");
    private static final Path PLUGIN_JAR = PLUGIN.resolve("target/zip-saves-1.0.jar");

    private static final Path MODULE_JAR =
            Project.ROOT.resolve("examples/module/target/kagari-example-module-0.1.0-SNAPSHOT.jar");

    @TempDir
    Path folder;

    private Launch state(Object config) {
        return Launch.kagari("state", "--json", "--data", folder.resolve("data"), "--config", config);
    }

    private Path plugins(Path... jars) throws IOException {
        Path plugins = Files.createDirectories(folder.resolve("my plugins"));
        for (int i = 0; i < jars.length; i++) {
            Files.copy(jars[i], plugins.resolve("copy" + i + ".jar"));
        }
        return plugins;
    }

    @Test
    void exampleIsOneWiringAsAFileAndAsAModule() throws Exception {
        assertThat(Launch.kagari("wiring", "--config", THREE_WAY).run("").out().lines())
                .containsExactlyElementsOf(Tooling.of(Kagari.builder().wiring(ThreeWayModule.wiring()))
                        .check()
                        .tree());
        try (Kagari kagari =
                Guice.createInjector(new ThreeWayModule(folder.resolve("data"))).getInstance(Kagari.class)) {
            StateGame game = kagari.startState();
            game.commit(Moment.EMPTY.titled("Cave"));
            game.save(Slot.manual(7));
        }
        assertThat(state(THREE_WAY).run("load 7\nload auto-0\n").replies().subList(1, 3))
                .allMatch(reply -> reply.text("title").equals("Cave"));
    }

    @Test
    void pluginShowsAmongTheProvidersAndStoresAGamesSaves() throws Exception {
        Path plugins = plugins(PLUGIN_JAR, Launch.TARGET.resolve("lib/kagari-api.jar"));
        assertThat(Node.parse(Launch.kagari("providers", "--json", "--plugins", plugins)
                                .run("")
                                .out())
                        .list())
                .filteredOn(provider -> provider.text("name").equals("zip"))
                .singleElement()
                .matches(zip -> zip.text("origin").endsWith("in module org.example.zipsaves")
                        && zip.list("settings").get(0).text("name").equals("file"));

        Object[] play = {
            "play",
            Project.FERRY,
            "--json",
            "--data",
            folder,
            "--plugins",
            plugins,
            "--config",
            PLUGIN.resolve("wiring.yaml")
        };
        String line = Launch.kagari(play).run("next\nsave 0\n").replies().get(2).text("position", "text");
        Launch onTheClassPath =
                Launch.java("-cp", Launch.CLASS_PATH, "dev.kagari.cli.Main").with(play);
        assertThat(onTheClassPath.run("load 0\n").replies().get(1).text("position", "text"))
                .isEqualTo(line);
        assertThat(folder.resolve("saves.zip")).exists();
        assertThat(folder.resolve("game")).doesNotExist();
    }

    @Test
    void twoProvidersOfOneNameStopStartUp() throws Exception {
        Path plugins = plugins(Launch.TARGET.resolve("lib/kagari-backend-local.jar"));
        Launch.Result result = Launch.kagari("state", "--json", "--data", folder, "--plugins", plugins)
                .run("");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Two backend providers are named").hasLineCount(1);
    }

    @Test
    void saveInH2SurvivesAKillAndASecondProcessIsToldThatItIsInUse() throws Exception {
        for (int round = 0; round < 4; round++) {
            try (Launch.Talk game = state(THREE_WAY).talk()) {
                assertThat(game.ask("load 0").text("title")).isEqualTo(round == 0 ? "" : "round " + (round - 1));
                if (round == 0) {
                    Launch.Result second = state(THREE_WAY).run("");
                    assertThat(List.of(second.status(), second.err().contains("in use")))
                            .containsExactly(1, true);
                }
                game.ask("commit {\"title\": \"round " + round + "\"}");
                game.send("save 0" + "\nsave 1".repeat(200));
                assertThat(game.reply().is("ok")).isTrue();
            }
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It ends a process without running its hooks")
    void terminationWritesWhatADebounceHolds() throws Exception {
        Path slow = Files.writeString(
                folder.resolve("slow.yaml"),
                "backends: {default: h2}\nautosave: {timing: {type: debounced, ms: 3600000}}");
        try (Launch.Talk game = state(slow).talk()) {
            game.ask("commit {\"title\": \"Cave\"}");
            game.process().toHandle().destroy();
            game.process().waitFor();
        }
        assertThat(state(slow).run("load auto-0\n").replies().get(1).text("title"))
                .isEqualTo("Cave");
    }

    @Test
    void twoProcessesOnOneTeeKeepBothTheirLastSaves() throws Exception {
        Path tee = Files.writeString(folder.resolve("tee.yaml"), """
                backends: {a: {type: filesystem, path: a}, b: {type: filesystem, path: b}}
                autosave: {tee: [{type: singleSlot, backend: a}, {type: rollingSnapshots, backend: b, keep: 2}]}
                """);
        try (Launch.Talk one = state(tee).talk();
                Launch.Talk other = state(tee).talk()) {
            for (int i = 0; i < 60; i++) {
                one.send("commit {\"title\": \"one " + i + "\"}\nflush\nslots");
                other.send("commit {\"title\": \"other " + i + "\"}\nflush\nslots");
                for (Launch.Talk game : List.of(one, other)) {
                    assertThat(List.of(game.reply(), game.reply())).allMatch(reply -> reply.is("ok"));
                    assertThat(game.reply().list("slots"))
                            .extracting(slot -> slot.text("text"))
                            .contains((game.equals(one) ? "one " : "other ") + i);
                }
            }
        }
        assertThat(state(tee).run("slots\n").replies().get(1).list("slots"))
                .extracting(slot -> slot.text("text"))
                .contains("one 59", "other 59");
    }

    @Test
    void shippedSchemaIsCurrentAndJudgesFilesAsKagariDoes() throws Exception {
        String shipped = Files.readString(Project.ROOT.resolve("docs/wiring.schema.json"));
        assertThat(Launch.kagari("wiring", "--schema").run("").out()).isEqualToNormalizingNewlines(shipped);
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(new ObjectMapper().readTree(shipped));
        var sound = new ArrayList<>(DocsTest.blocks("yaml", "deploying.md"));
        sound.add(Files.readString(THREE_WAY));
        for (String text : sound) {
            assertThat(schema.validate(new YAMLMapper().readTree(text)))
                    .as(text)
                    .isEmpty();
            Launch wiring = Launch.kagari("wiring", "--config", Files.writeString(folder.resolve("w.yaml"), text));
            assertThat(wiring.withVariable("SAVE_KEY", "lantern").run("").err()).isEmpty();
        }
        for (String text : List.of(
                "autosav: {}",
                "backends: {a: {type: h2, pth: x}}",
                "codecs: [hmac]",
                "autosave: {timing: {type: debounced, ms: 0}}")) {
            JsonNode unsound = new YAMLMapper().readTree(text);
            assertThat(schema.validate(unsound)).as(text).isNotEmpty();
        }
    }

    @Test
    void deployersModuleIsDrawnAndWiresAGameOnEitherPath() throws Exception {
        Object[] module = {"--plugins", plugins(MODULE_JAR), "--module", StudioModule.class.getName()};
        Path data = folder.resolve("data");

        assertThat(Launch.kagari("wiring").with(module).run("").out())
                .contains("everyMinute [bound]", "withoutCache [bound]", "files: audited [bound]");
        Launch.Result played = Launch.kagari("state", "--json", "--data", data)
                .with(module)
                .run("commit {\"title\": \"Cave\", \"set\": {\"cache\": 1, \"gold\": 2}}\n");
        Launch.Result loaded = Launch.java(
                        "-cp", Launch.CLASS_PATH, "dev.kagari.cli.Main", "state", "--json", "--data", data)
                .with(module)
                .run("load auto-0\nvars\n");

        assertThat(played.err() + loaded.err()).isEmpty();
        assertThat(loaded.out()).contains("Cave", "gold").doesNotContain("cache");
        assertThat(Files.readString(data.resolve("audit.log"))).startsWith("write game/player/auto/");
    }

    @ParameterizedTest
    @CsvSource({
        "no.Such,is not among the plugins",
        "java.lang.String,is not a Guice module",
        "dev.kagari.guice.KagariModule,public constructor"
    })
    void moduleThatCannotBeUsedIsRefusedInOneLine(String name, String cause) throws Exception {
        Launch.Result result = Launch.kagari("wiring", "--module", name).run("");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(name, cause).hasLineCount(1);
    }
}
