package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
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
    void saveFromOneDeviceLoadsOnAnother(FakeDrive drive) throws IOException {
        Path wiring = wiring(drive);
        Kagari.Builder first = Kagari.builder().config(wiring).data(folder.resolve("first"));
        Kagari.Builder second = Kagari.builder().config(wiring).data(folder.resolve("second"));
        first.signIn("default", FakeDrive::browse);
        second.signIn("default", FakeDrive::browse);
        try (Kagari kagari = first.open()) {
            StateGame game = kagari.startState();
            game.commit(Moment.EMPTY.titled("Cave"));
            game.save(Slot.quick());
        }
        try (Kagari kagari = second.open()) {
            assertThat(kagari.slots()).extracting(SlotEntry::slot).containsExactly(Slot.quick(), Slot.auto(0));
            StateGame game = kagari.startState();
            game.load(Slot.quick());
            assertThat(game.moment().title()).isEqualTo("Cave");
        }
    }
}
