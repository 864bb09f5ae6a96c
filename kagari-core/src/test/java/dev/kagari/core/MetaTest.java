package dev.kagari.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MetaTest extends Rig {
    private static Toy ending(String name) {
        return new Toy("Start; mark " + name + "; count endings; Fin " + name);
    }

    @Test
    void loadAndRewindNeitherRepeatNorUndoIt() throws IOException {
        Kagari kagari = launch();
        StoryGame game = play(kagari.start(ending("good")), ".");
        game.save(Slot.quick());
        game.back();
        game.load(Slot.quick());
        assertThat(kagari.meta()).isEqualTo(new Meta(Set.of("good"), Map.of("endings", 1L)));
        assertThat(launch().meta()).as("written with the save").isEqualTo(kagari.meta());
    }

    @Test
    void twoProcessesMergeTheirs() throws IOException {
        try (Kagari one = launch();
                Kagari other = launch()) {
            play(one.start(ending("good")), ".");
            play(other.start(ending("bad")), ".");
        }
        Kagari later = launch();
        assertThat(later.meta()).isEqualTo(new Meta(Set.of("good", "bad"), Map.of("endings", 2L)));
        assertThat(((Position.Line) later.start(ending("bad")).next()).read()).isTrue();
    }

    @Test
    void writeThatLandedButFailedCountsOnce() throws IOException {
        Kagari kagari = launch();
        play(kagari.start(ending("good")), ".");
        backend.inject(Fault.LOST_REPLIES);
        assertThatThrownBy(kagari::flush).isInstanceOf(IOException.class);
        backend.inject(Fault.NONE);
        kagari.flush();
        assertThat(launch().meta().counters()).containsEntry("endings", 1L);
    }

    @Test
    void damagedMetaIsKeptAndReportedAndPlayGoesOn() throws IOException {
        byte[] damaged = new byte[64];
        put("game/player/meta/player.meta", damaged);
        try (Kagari kagari = launch()) {
            play(kagari.start(ending("good")), ".");
        }
        assertThat(launch().meta().seen()).containsExactly("good");
        assertThat(holds(damaged)).isTrue();
        assertThat(warnings)
                .singleElement()
                .extracting(Warning::message)
                .asString()
                .contains("damaged");
    }
}
