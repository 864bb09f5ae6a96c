package dev.kagari.examples.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CellarTest {
    @TempDir
    Path folder;

    @Test
    void aSecondLaunchFinishesWhatTheFirstBegan() throws IOException {
        assertThat(launch("2", "1", "quit")).contains("clean ring");
        assertThat(launch("1", "1", "1")).endsWith("Toast and plum jam, after 6 turns. The end.");
    }

    @Test
    void undoPutsTheLampBackAndASlotBringsItAgain() throws IOException {
        assertThat(launch("2", "1", "save 0", "undo", "2", "1")).contains("In the dark");
        assertThat(launch("load 0", "1", "1")).contains("One jar glows");
    }

    @Test
    void mistakesAreAnsweredAndPlayGoesOn() throws IOException {
        assertThat(launch("7", "undo", "load 5", "save nowhere", "2"))
                .contains("not on offer", "nothing to undo", "Slot 5 is empty", "is not a slot", "dusty bench");
    }

    @Test
    void aSaveOfVersionOneIsMigratedWithItsHistory() throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StateGame old = kagari.startState();
            old.commit(Moment.of("Shed", Map.of("turns", Value.of(2), "hasLamp", Value.of(false))));
            old.commit(Moment.of("Shed", Map.of("turns", Value.of(3), "hasLamp", Value.of(true))));
            old.save(Slot.manual(0));
        }
        assertThat(launch("load 0", "undo")).containsSubsequence("clean ring", "dusty bench");
    }

    private String launch(String... lines) throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StateGame saves = kagari.startState(Cellar.SCHEMA);
            return Typing.play(saves, new Cellar(saves::commit), lines);
        }
    }
}
