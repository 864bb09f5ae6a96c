package dev.kagari.examples.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.SavedGame;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TeahouseTest {
    private static final String DRINKING = "[teahouse | rain | koto | host smiling | cat asleep | cups 1 | warmth 2]";

    @TempDir
    Path folder;

    @Test
    void everyPartComesBackInTheNextLaunch() throws IOException {
        launch("", "1");
        assertThat(launch()).contains(DRINKING, "Roasted barley");
    }

    @Test
    void theStackResumesAndLeavingResetsTheSceneButNotThePlayer() throws IOException {
        launch("", "1");
        assertThat(launch(""))
                .contains("[street | nothing | silence | host polite | cat asleep | cups 0 | warmth 2]", "The end.");
    }

    @Test
    void returningToALineOfAnEarlierLaunchForgetsWhatFollowed() throws IOException {
        launch("", "1", "", "save 0");
        assertThat(launch("back 2", "2"))
                .contains("[teahouse | rain | koto | host polite | cat on your lap | cups 0 | warmth 1]");
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            SavedGame saves = new Teahouse(kagari).saves();
            saves.load(Slot.auto(0));
            assertThat(saves.backlog()).extracting(BacklogLine::action).containsExactly("arrive", "welcome", "stroke");
        }
        assertThat(launch("load 0", "back 3")).contains(DRINKING);
    }

    @Test
    void nothingFollowsTheEnd() throws IOException {
        assertThat(launch("", "2", "", "")).contains("not on offer").endsWith("The end.");
    }

    private String launch(String... lines) throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            var scene = new Teahouse(kagari);
            return Typing.play(scene.saves(), scene, lines);
        }
    }
}
