package dev.kagari.core.game;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Key;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateGameTest extends Stores {
    private static final Schema THIRD = Schema.FIRST
            .then(2, moment -> moment.without("at").with("place", moment.get("at")))
            .then(3, moment -> moment.with("place", Value.of(moment.get("place").asText() + "!")));

    private static Divergence failure(StateLoad result) {
        return ((StateLoad.Failed) result).divergence();
    }

    /** The same file with one more section, and one more field in each section that is an object of Kagari's. */
    private static byte[] fromALaterVersion(byte[] save) {
        ByteBuffer in = ByteBuffer.wrap(save, 12, save.length - 16);
        ByteBuffer out = ByteBuffer.allocate(save.length + 200).put(save, 0, 12);
        while (in.hasRemaining()) {
            String name = new String(save, in.position(), 4, US_ASCII);
            byte[] content = new byte[in.position(in.position() + 4).getInt()];
            in.get(content);
            if (name.equals("INFO") || name.equals("STAT")) {
                content = ("{\"new in " + name + "\":[1]," + new String(content, UTF_8).substring(1)).getBytes(UTF_8);
            }
            out.put(name.getBytes(US_ASCII)).putInt(content.length).put(content);
        }
        out.put("MODS".getBytes(US_ASCII)).putInt(5).put("hello".getBytes(US_ASCII));
        return sealed(Arrays.copyOf(out.array(), out.position() + 4));
    }

    private static byte[] sealed(byte[] file) {
        var crc = new CRC32();
        crc.update(file, 0, file.length - 4);
        return ByteBuffer.wrap(file)
                .putInt(file.length - 4, (int) crc.getValue())
                .array();
    }

    @Test
    void gameWithNoMomentSavesNothingAndALoadWritesNothing() throws IOException {
        Kagari kagari = launch(NOVEL);
        StateGame game = kagari.startState();
        assertThatThrownBy(() -> game.save(Slot.quick())).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(commit(game, "1")::undo).hasMessage("There is nothing to undo.");
        game.save(Slot.quick(), "Before the boss");
        writes.clear();
        loaded(kagari, Slot.quick()).close();
        kagari.flush();
        assertThat(writes).isEmpty();
        assertThat(((SlotEntry.Saved) kagari.slots().get(0)).info().name()).isEqualTo("Before the boss");
    }

    @Test
    void migrationsRunInOrderOnEveryMomentAndOnlyOnce() throws IOException {
        commit(launch(NOVEL).startState(), "cave", "hall").save(Slot.quick());
        StateGame game = launch(NOVEL).startState(THIRD);
        game.load(Slot.quick());
        game.save(Slot.manual(0));
        game.load(Slot.manual(0));
        assertThat(game.moment().orElseThrow().variables()).isEqualTo(Map.of("place", Value.of("hall!")));
        assertThat(game.undo().variables()).isEqualTo(Map.of("place", Value.of("cave!")));
        assertThat(failure(launch(NOVEL).startState().load(Slot.manual(0))).describe())
                .contains("newer version", "version 3");
    }

    @Test
    void failedMigrationLeavesTheGameAndTheSaveAsTheyWere() throws IOException {
        commit(launch(NOVEL).startState(), "cave").save(Slot.quick());
        StateGame game =
                commit(launch(NOVEL).startState(THIRD.then(4, moment -> moment.with("x", moment.get("gone")))), "now");
        Map<String, byte[]> stored = files(backend);
        assertThat(failure(game.load(Slot.quick())).describe()).contains("version 4", "no variable \"gone\"");
        assertThat(game.moment().orElseThrow().title()).isEqualTo("now");
        assertThat(files(backend)).containsExactlyInAnyOrderEntriesOf(stored);
    }

    @Test
    void whatThisVersionDoesNotKnowSurvivesALoadAndASave() throws IOException {
        commit(launch(NOVEL).startState(), "1").save(Slot.quick());
        var key = new Key("game/player/slots/quick.save");
        backend.write(key, fromALaterVersion(files(backend).get(key.path())));
        commit(loaded(launch(NOVEL), Slot.quick()), "2").save(Slot.manual(0));
        assertThat(new String(files(backend).get("game/player/slots/0.save"), UTF_8))
                .contains("\"new in INFO\":[1]", "\"new in STAT\":[1]", "MODS\0\0\0\5hello");
    }

    @Test
    void eachKindOfGameRefusesTheOthersSave() throws IOException {
        Kagari kagari = launch(NOVEL);
        StoryGame story = kagari.start(new Toy("One"));
        story.save(Slot.manual(0));
        commit(kagari.startState(), "1").save(Slot.manual(1));
        assertThat(failure(kagari.startState().load(Slot.manual(0))).describe()).contains("another kind of game");
        assertThat(((LoadResult.Diverged) story.load(Slot.manual(1)))
                        .divergence()
                        .cause())
                .isEqualTo("unreadable");
    }

    @Test
    void editedSaveWithASoundChecksumLoadsOrFailsButNeverThrows() throws IOException {
        StateGame game = launch(NOVEL).startState();
        var samples = new Samples(3);
        IntStream.range(0, 30)
                .forEach(i -> game.commit(samples.next(game.moment().orElse(Moment.EMPTY))));
        game.save(Slot.quick());
        var key = new Key("game/player/slots/quick.save");
        byte[] save = files(backend).get(key.path());
        byte[] likely = "0123456789-\"{}[],:n$".getBytes(UTF_8);
        var random = new Random(1);
        var outcomes = new HashSet<Class<?>>();
        StateGame migrating = launch(NOVEL).startState(Schema.FIRST.then(2, moment -> moment));
        for (int i = 0; i < Integer.getInteger("kagari.edits", 4000); i++) {
            byte[] edited = save.clone();
            edited[12 + random.nextInt(edited.length - 16)] = likely[random.nextInt(likely.length)];
            backend.write(key, sealed(edited));
            outcomes.add(migrating.load(Slot.quick()).getClass());
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void interruptedThreadCanStillSaveToDiskAndStaysInterrupted(@TempDir Path folder) throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StateGame game = commit(kagari.startState(), "1");
            Thread.currentThread().interrupt();
            game.save(Slot.quick());
            kagari.flush();
            assertThat(Thread.interrupted()).isTrue();
            assertThat(slots(kagari)).containsExactly("quick: 1", "auto-0: 1");
        }
    }

    @Test
    void loadingAfterKagariHasClosedSaysSo() throws IOException {
        Kagari kagari = launch(NOVEL);
        StateGame game = commit(kagari.startState(), "1");
        kagari.close();

        assertThatThrownBy(() -> game.load(Slot.auto(0))).hasMessage("The game is closed.");
    }
}
