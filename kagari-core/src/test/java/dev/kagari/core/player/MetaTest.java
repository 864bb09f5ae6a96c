package dev.kagari.core.player;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.testing.Tripwire;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @Test
    void autosaveTakesItAlongEvenIfOnlyAMarkIsNew() throws IOException {
        Toy story = new Toy(":top; ? Stay > top | Win; mark won; ? Again > top | Rest");
        play(launch().start(story), "1");
        assertThat(launch().meta().seen()).containsExactly("won");
    }

    @Test
    void failureToWriteItIsAWarningAndCostsNoSave() throws IOException {
        Wiring apart = NOVEL.meta(A);
        Kagari kagari = launch(apart);
        StoryGame game = play(kagari.start(ending("good")), ".");
        a.inject(Fault.FULL);

        game.save(Slot.quick());

        assertThat(slots(kagari)).containsExactly("quick: Fin good");
        assertThat(warnings).singleElement().matches(warning -> warning.kind() == Warning.Kind.META_FAILED);
        assertThat(warnings.get(0).message()).contains("read lines", "full");
    }

    @Test
    void whatWasOutOfReachAtLaunchIsReportedAndNotWrittenOver() throws IOException {
        Wiring apart = NOVEL.meta(A);
        try (Kagari first = launch(apart)) {
            play(first.start(ending("good")), ".");
        }
        a.inject(Fault.UNREACHABLE);
        try (Kagari second = launch(apart)) {
            assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.META_FAILED);
            a.inject(Fault.NONE);
            play(second.start(ending("bad")), ".");
        }
        assertThat(launch(apart).meta()).isEqualTo(new Meta(Set.of("good", "bad"), Map.of("endings", 2L)));
    }

    @Test
    void partThatIsReplacedWhileItIsBeingReadIsFoundUnderItsNewName() throws IOException {
        var store = new Tripwire(backend);
        store.isAtomic = false;
        Kagari running = launch(builder(NOVEL).use("default", store));
        play(running.start(ending("good")), ".");
        running.flush();
        play(running.start(ending("bad")), ".");
        store.once("read .*part-", running::flush);

        assertThat(launch(builder(NOVEL).use("default", store)).meta().seen()).containsExactlyInAnyOrder("good", "bad");
    }

    @ParameterizedTest
    @CsvSource({"true, player.meta", "false, player.meta", "true, part-0123456789abcdef.meta"})
    void damagedFileIsReportedInOneLaunchOnlyAndNoWriteRemovesIt(boolean isAtomic, String name) throws IOException {
        byte[] damaged = new byte[64];
        put("game/player/meta/" + name, damaged);
        var store = new Link(backend);
        store.isAtomic = isAtomic;
        for (String ending : List.of("good", "bad", "odd")) {
            try (Kagari kagari = launch(builder(NOVEL).use("default", store))) {
                play(kagari.start(ending(ending)), ".");
            }
        }
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.META_FAILED);
        assertThat(holds(damaged)).isTrue();
        assertThat(launch().meta().counters()).containsEntry("endings", 3L);
    }

    @Test
    void writerOfPartsLeavesTheFileOfOneThatWritesAtomically() throws IOException {
        try (Kagari atomic = launch()) {
            play(atomic.start(ending("good")), ".");
        }
        var store = new Link(backend);
        store.isAtomic = false;
        try (Kagari other = launch(builder(NOVEL).use("default", store))) {
            play(other.start(ending("bad")), ".");
        }
        assertThat(paths("meta/")).hasSize(2).contains("game/player/meta/player.meta");
    }
}
