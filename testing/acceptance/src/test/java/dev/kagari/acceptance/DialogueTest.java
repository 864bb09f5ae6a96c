package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.state.Dialogue;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A world and its ink dialogue in one save. */
class DialogueTest {
    private final Kagari kagari;

    DialogueTest() throws IOException {
        kagari = Games.inMemory();
    }

    private final class Town {
        final SavedGame game = kagari.startSavedGame(SavedGame.Options.DEFAULT);
        final Namespace purse = game.persistent("purse", Map.of("gold", Value.of(20)));
        final Dialogue talk;

        Town(String story) throws IOException {
            Start start = Start.seeded(1).withFunction("pay", arguments -> {
                purse.set("gold", Value.of(gold() - arguments.get(0).asInt()));
                return Value.NULL;
            });
            talk = game.dialogue(
                    "town", kagari.readStory(story + ".ink.json", Files.newInputStream(Project.story(story))), start);
        }

        int gold() {
            return purse.get("gold").asInt();
        }

        /** Reads on to each choice and takes it, and then gives what follows. */
        String take(String... options) {
            for (String option : options) {
                talk.choose(List.of(readOn().replaceAll("^.*\\[|]$", "").split(", "))
                        .indexOf(option));
            }
            return readOn();
        }

        String readOn() {
            var text = new StringBuilder();
            for (; talk.position() instanceof Position.Line line; talk.next()) {
                text.append(line.text()).append(' ');
            }
            return text + Games.show(talk.position());
        }

        List<String> load() throws IOException {
            StateLoad load = game.load(Slot.quick());
            assertThat(load).isInstanceOf(StateLoad.Loaded.class);
            return ((StateLoad.Loaded) load).notes();
        }
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"smith", "smith-patched"})
    void loadInAConversationRestoresBothAndPaysNothingTwice(String version) throws IOException {
        var before = new Town("smith");
        before.talk.begin("smith");
        before.take("Buy a blade");
        before.game.save(Slot.quick());

        var after = new Town(version);
        after.load();

        assertThat(after.gold()).isEqualTo(15);
        assertThat(after.readOn()).contains("Ask about the mine").doesNotContain("Buy a blade");
        assertThat(after.take("Leave")).isEqualTo("Visit 1 is over. <end>");
    }

    @Test
    void conversationsThatAreOverAreNotReplayedAndKeepTheirCounts() throws IOException {
        var before = new Town("smith");
        before.talk.begin("guard");
        before.take("A friend");
        before.talk.begin("smith");
        before.take("Ask about the mine", "Leave");
        before.game.save(Slot.quick());

        var after = new Town("smith-patched");
        assertThat(after.load()).isEmpty();
        after.talk.begin("smith");

        assertThat(after.talk.variables()).containsEntry("trust", Value.of(1));
        assertThat(after.readOn()).endsWith("[Admire the forge, Buy a blade, Leave]");
        assertThat(after.take("Leave")).startsWith("Visit 2");
    }

    @Test
    void conversationThatAPatchHasRemovedEndsAndTheRestStays() throws IOException {
        var before = new Town("smith");
        before.talk.set("trust", Value.of(7));
        before.talk.begin("guard");
        before.readOn();
        before.game.save(Slot.quick());

        var after = new Town("smith-patched");

        assertThat(after.load()).singleElement().asString().contains("has ended");
        assertThat(after.readOn()).isEqualTo("<end>");
        assertThat(after.talk.variables()).containsEntry("trust", Value.of(7));
    }

    @Test
    void stateDoesNotGrowWithTheConversations() throws IOException {
        var town = new Town("smith");
        var sizes = new ArrayList<Integer>();
        for (int visit = 0; visit < 200; visit++) {
            town.talk.begin("smith");
            town.take("Leave");
            sizes.add(town.game
                    .moment()
                    .orElseThrow()
                    .parts()
                    .get("service/town")
                    .asText()
                    .length());
        }

        assertThat(sizes.get(199)).isLessThan(sizes.get(0) + 40);
    }

    @Test
    void undoTakesBackTheWorldWithoutTheObserversAndAFailedCallChangesNothing() throws IOException {
        var town = new Town("smith");
        var seen = new ArrayList<Integer>();
        town.talk.observe("trust", value -> seen.add(value.asInt()));
        town.talk.begin("smith");
        town.take("Ask about the mine", "Buy a blade");
        assertThatThrownBy(() -> town.talk.begin("nowhere")).hasMessageContaining("nowhere");
        assertThat(town.readOn()).isEqualTo("[Leave]");

        while (town.game.undoable() > 0) {
            town.game.undo();
        }

        assertThat(town.gold()).isEqualTo(20);
        assertThat(seen).containsExactly(1);
    }

    @Test
    void twoStoriesShareASave() throws IOException {
        var before = new Town("smith");
        before.game
                .dialogue("other", kagari.readStory(Project.story("smith-patched")), Start.seeded(2))
                .set("trust", Value.of(3));
        before.game.save(Slot.quick());

        var after = new Town("smith");
        Dialogue other =
                after.game.dialogue("other", kagari.readStory(Project.story("smith-patched")), Start.seeded(3));
        after.game.dialogue("new", kagari.readStory(Project.FERRY), Start.seeded(4));
        after.load();

        assertThat(List.of(
                        after.talk.variables().get("trust"), other.variables().get("trust")))
                .containsExactly(Value.of(0), Value.of(3));
    }

    @Test
    void storedNamedSaveWithADialogueAndSettingsStillOpens(@TempDir Path folder) throws IOException {
        Project.copyFolder(
                Project.ROOT.resolve("testing/acceptance/src/test/resources/golden/town"), folder.resolve("data"));
        try (Kagari stored =
                Kagari.builder().data(folder.resolve("data")).game("town").open()) {
            SavedGame game = stored.startSavedGame(SavedGame.Options.DEFAULT);
            Dialogue talk = game.dialogue("town", stored.readStory(Project.story("smith")), Start.random());

            var loaded = (StateLoad.Loaded) game.load(Slot.named("Zoë's smithy"));

            assertThat(loaded.save().info().fields()).isEqualTo(Map.of("level", Value.of(3)));
            assertThat(Games.show(talk.position())).isEqualTo("[Buy a blade, Leave]");
            assertThat(stored.settings().all()).isEqualTo(Map.of("volume", Value.of(0.5)));
        }
    }
}
