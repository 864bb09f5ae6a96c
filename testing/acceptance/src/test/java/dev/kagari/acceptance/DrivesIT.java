package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.cloud.servers.FakeDrive;
import dev.kagari.cloud.servers.FakeDropbox;
import dev.kagari.cloud.servers.FakeGoogleDrive;
import dev.kagari.cloud.servers.FakeOneDrive;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The drives and {@code kagari login}, through the packaged command and whole games. */
@Timeout(240)
class DrivesIT {
    @TempDir
    Path folder;

    static Stream<FakeDrive> drives() {
        return Stream.of(new FakeDropbox(), new FakeGoogleDrive(), new FakeOneDrive());
    }

    private Path wiring(FakeDrive drive) throws IOException {
        String settings = drive.settings(folder).settings().entrySet().stream()
                .map(setting -> setting.getKey() + ": \"" + setting.getValue() + "\"")
                .collect(joining(", "));
        return Files.writeString(
                folder.resolve("wiring.yaml"),
                "game: ferry\nbackends: {default: {type: %s, %s}}".formatted(drive.provider.name(), settings));
    }

    @Test
    void playerIsToldToLogInDoesSoAndSavesWithNoSecretShown() throws Exception {
        try (var drive = new FakeGoogleDrive()) {
            Object[] options = {"--config", wiring(drive), "--data", folder.resolve("data")};
            Launch play =
                    Launch.kagari("play", Project.FERRY, "--json").with(options).logging(folder);
            Launch.Result before = play.run("load 0\n");
            assertThat(before.replies().get(1).text("error", "cause")).isEqualTo("storage");
            assertThat(before.replies().get(1).text("error", "message")).contains("kagari login default");

            Process login = Launch.kagari("login", "gdrive", "--no-browser")
                    .with(options)
                    .builder()
                    .redirectErrorStream(true)
                    .start();
            var said = new ArrayList<String>();
            try {
                BufferedReader out = login.inputReader(UTF_8);
                said.addAll(List.of(out.readLine(), out.readLine()));
                assertThat(FakeDrive.browse(URI.create(said.get(1)))).isEqualTo(200);
                out.lines().forEach(said::add);
                assertThat(login.waitFor()).isZero();
            } finally {
                login.destroyForcibly();
            }
            assertThat(said).hasSize(3).endsWith("Signed in.");

            Launch.Result after = play.run("next\nsave 0\nload 0\n");
            assertThat(after.replies()).hasSize(5).allMatch(reply -> reply.is("ok"));
            Launch.Result drawn = Launch.kagari("wiring").with(options).run("");
            assertThat(drawn.out()).contains("clientSecret: ***");
            assertThat(List.of(before, said, after, drawn).toString()).doesNotContain(drive.secrets());
        }
    }

    @ParameterizedTest
    @MethodSource("drives")
    void saveFromOneDeviceIsListedOnAnother(FakeDrive drive) throws IOException {
        try (Kagari first = device(drive, "first")) {
            save(first, "Cave");
        }
        try (Kagari second = device(drive, "second")) {
            assertThat(second.slots()).extracting(SlotEntry::slot).containsExactly(Slot.quick(), Slot.auto(0));
            assertThat(titlesOn(second)).containsOnly("Cave");
        }
    }

    @Test
    void twoDevicesThatCannotSeeEachOthersFilesYetLoseNothing() throws IOException {
        try (var drive = new FakeGoogleDrive()) {
            drive.lag();
            try (Kagari first = device(drive, "first");
                    Kagari second = device(drive, "second")) {
                save(first, "Cave");
                save(second, "Tower");
            }
            drive.catchUp();
            try (Kagari third = device(drive, "third")) {
                // Without the autosaves, which have keys of their own and prove less.
                assertThat(third.forks())
                        .filteredOn(fork -> fork.inSlot().slot().equals(Slot.quick()))
                        .flatExtracting(fork -> List.of(
                                fork.inSlot().info().text(),
                                fork.setAside().info().text()))
                        .containsExactlyInAnyOrder("Cave", "Tower");
            }
        }
    }

    @Test
    void wiringsOfTheDocsAreSound() throws Exception {
        for (String block : DocsTest.blocks("yaml", "cloud.md")) {
            Path file = Files.writeString(folder.resolve("page.yaml"), block.replaceAll("\\$\\{\\w+}", "lantern"));
            Kagari.Builder page = Kagari.builder().config(file).data(folder);
            List<String> stores = Pattern.compile("(?m)^  (\\w+): +\\{type: (?:s3|dropbox)")
                    .matcher(block)
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            assertThat(stores).isNotEmpty();
            for (String store : stores) {
                // Opening checks the settings, and calls nobody.
                try (Backend backend = Tooling.of(page).openBackend(store)) {
                    assertThat(backend.writesConditionally())
                            .as(store)
                            .isEqualTo(!Set.of("b2", "own").contains(store));
                }
            }
        }
    }

    private Kagari device(FakeDrive drive, String name) throws IOException {
        Kagari.Builder builder = Kagari.builder()
                .config(wiring(drive))
                .data(folder.resolve(name))
                .onWarning(warning -> {});
        Consumer<URI> browser = FakeDrive::browse;
        builder.signIn("default", browser);
        return builder.open();
    }

    private static void save(Kagari device, String title) throws IOException {
        StateGame game = device.startState();
        game.commit(Moment.EMPTY.titled(title));
        game.save(Slot.quick());
    }

    private static List<String> titlesOn(Kagari device) throws IOException {
        return device.slots().stream()
                .map(entry -> ((SlotEntry.Saved) entry).info().text())
                .toList();
    }
}
