package dev.kagari.examples.coins;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoinGameTest {
    private record Sight(Field.Point player, Field.Point coin, int coins, long steps) {
        static Sight of(Player player) {
            Field field = player.game().field();
            return new Sight(field.player(), field.coin(), field.coins(), field.steps());
        }
    }

    @TempDir
    Path folder;

    @Test
    void theFieldCommitsEveryStep() {
        var commits = new ArrayList<Moment>();
        var field = new Field(commits::add);
        field.step(1, 0);
        field.step(0, 0);
        assertThat(commits).extracting(moment -> moment.get("steps").asInt()).containsExactly(1, 2);
        assertThat(field.player()).isEqualTo(new Field.Point(Field.WIDTH / 2 + Field.SPEED, Field.HEIGHT / 2));
    }

    @Test
    void aGameThatNeverPausesIsAutosavedAfterFiveSeconds() throws IOException {
        var background = new ManualExecutor();
        try (Player player = Player.launch(builder().executor(background))) {
            player.hold(300, Keys.LEFT);
            background.runAll();
            assertThat(stepsOnDisk()).isEmpty();

            // The first commit came after one step, so its five seconds end just after step 301.
            player.hold(2, Keys.LEFT);
            background.runAll();
            assertThat(stepsOnDisk()).contains(301L);
        }
    }

    @Test
    void eachOfEightSlotsKeepsItsOwnGameAcrossLaunches() throws IOException {
        var saved = new ArrayList<Sight>();
        try (Player player = Player.launch(builder())) {
            for (int slot = 0; slot < 8; slot++) {
                player.collectACoin();
                player.press(Keys.F1 + slot);
                saved.add(Sight.of(player));
            }
        }
        assertThat(saved).extracting(Sight::coins).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
        try (Player player = Player.launch(builder())) {
            for (int slot = 0; slot < 8; slot++) {
                player.press(Keys.NUM_1 + slot);
                assertThat(Sight.of(player)).isEqualTo(saved.get(slot));
            }
        }
    }

    @Test
    void rewindingPutsACoinBackAndStopsAtTheFirstStep() throws IOException {
        try (Player player = Player.launch(builder())) {
            player.hold(10, Keys.UP);
            Sight before = Sight.of(player);
            player.collectACoin();
            player.hold((int) (Sight.of(player).steps() - before.steps()), Keys.R);
            assertThat(Sight.of(player)).isEqualTo(before);

            player.hold(60, Keys.R);
            assertThat(Sight.of(player).steps()).isEqualTo(1);
        }
    }

    @Test
    void theNextLaunchContinuesAtTheVeryLastStep() throws IOException {
        Sight last;
        try (Player player = Player.launch(builder())) {
            player.collectACoin();
            last = Sight.of(player);
        }
        try (Player player = Player.launch(builder())) {
            assertThat(Sight.of(player)).isEqualTo(last);
            player.collectACoin();
            assertThat(Sight.of(player).coins()).isEqualTo(2);
        }
    }

    @Test
    void anEmptySlotIsSaidToBeAndChangesNothing() throws IOException {
        try (Player player = Player.launch(builder())) {
            player.hold(5, Keys.DOWN);
            Sight before = Sight.of(player);
            player.press(Keys.NUM_3);
            assertThat(player.game().message()).isEqualTo("Nothing is in slot 3 yet.");
            assertThat(Sight.of(player)).isEqualTo(before);
        }
    }

    private Kagari.Builder builder() {
        return Kagari.builder().data(folder);
    }

    /** What a launch would find if the running game crashed now. */
    private Optional<Long> stepsOnDisk() throws IOException {
        try (Kagari other = builder().preset("desktop").open();
                StateGame game = other.startState()) {
            game.load(Slot.auto(0));
            return game.moment().map(moment -> moment.get("steps").asLong());
        }
    }
}
