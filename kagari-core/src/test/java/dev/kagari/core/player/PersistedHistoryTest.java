package dev.kagari.core.player;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.format.StepsFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Tripwire;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PersistedHistoryTest extends Stores {
    private static Wiring persisted(int window) {
        return NOVEL.history(Wiring.Undo.windowed("diff", window).persistedHistory(A));
    }

    private static List<String> notes(StateGame game, Slot slot) throws IOException {
        return ((StateLoad.Loaded) game.load(slot)).notes();
    }

    @Test
    void pushWritesOnlyTheFieldThatChangedHoweverLongTheHistory() {
        var fields = new LinkedHashMap<String, Value>();
        IntStream.range(0, 5000).forEach(i -> fields.put("field " + i, Value.of("some text " + i)));
        Moment moment = Moment.EMPTY.with("world", Value.Fields.EMPTY.with("npcs", Value.fields(fields)));
        StateGame game = launch(persisted(1000).autosave(Pipe.manual(Pipe.singleSlot(B))))
                .startState();
        for (int i = 0; i < 200; i++) {
            Value.Fields npcs = moment.get("world").get("npcs").asFields();
            moment = moment.with("world", Value.Fields.EMPTY.with("npcs", npcs.with("field " + i * 7, Value.of(i))));
            game.commit(moment);
            background.runAll();
        }
        assertThat(writes).hasSize(199).allMatch(write -> write.kind() == Write.Kind.HISTORY && write.size() < 200);
    }

    @Test
    void autosaveWithoutHistoryGetsItBackInTheNextLaunch() throws IOException {
        commit(launch(persisted(10)).startState(), "1", "2", "3", "4").undo();
        background.runAll();
        StateGame game = loaded(launch(persisted(10)), Slot.auto(0));
        assertThat(List.of(
                        game.redo().title(),
                        game.undo().title(),
                        game.undo().title(),
                        game.undo().title()))
                .containsExactly("4", "3", "2", "1");
    }

    @Test
    void historyThatRanAheadOfTheSaveIsCutToIt() throws IOException {
        StateGame before = commit(launch(persisted(10)).startState(), "1", "2");
        backend.inject(Fault.FULL);
        commit(before, "3", "4");
        StateGame game = launch(persisted(10)).startState();
        assertThat(notes(game, Slot.auto(0))).isEmpty();
        assertThat(List.of(game.redoable(), game.undo().title())).containsExactly(0, "1");
    }

    @Test
    void historyThatFellBehindTheSaveIsDroppedAndTheLoadSaysSo() throws IOException {
        Kagari kagari = launch(persisted(10));
        StateGame before = commit(kagari.startState(), "1", "2");
        a.inject(Fault.FULL);
        commit(before, "3");
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.HISTORY_FAILED);
        assertThatThrownBy(kagari::flush).hasMessageContaining("undo history");
        StateGame game = launch(persisted(10)).startState();
        assertThat(notes(game, Slot.auto(0))).singleElement().asString().contains("2 of the 2 moments");
        assertThat(List.of(game.moment().orElseThrow().title(), game.undoable()))
                .containsExactly("3", 0);
    }

    @Test
    void damageOrAnAbsentStoreCostsOnlyHistory() throws IOException {
        commit(launch(persisted(10)).startState(), "1", "2", "3", "4");
        a.damage(keys(a, ".1.1.").get(0));
        StateGame game = launch(persisted(10)).startState();
        assertThat(notes(game, Slot.auto(0))).singleElement().asString().contains("1 of the 3 moments");
        assertThat(game.undoable()).isEqualTo(2);
        a.inject(Fault.UNREACHABLE);
        assertThat(notes(game, Slot.auto(0))).singleElement().asString().contains("out of reach");
    }

    @Test
    void historyThatASaveBringsAlongIsPersistedOncePlayGoesOn() throws IOException {
        commit(launch(NOVEL).startState(), "1", "2", "3").save(Slot.quick());
        StateGame game = loaded(launch(persisted(10)), Slot.quick());
        background.runAll();
        assertThat(keys(a, "")).isEmpty();
        commit(game, "4");
        assertThat(loaded(launch(persisted(10)), Slot.auto(0)).undoable()).isEqualTo(3);
    }

    @Test
    void whatNoSaveNeedsIsSweptAway() throws IOException {
        Kagari kagari = launch(persisted(10).manualSlots(Wiring.DEFAULT_STORE, 1, List.of(Part.of("stripHistory"))));
        StateGame game = commit(kagari.startState(), "1", "2", "3");
        game.save(Slot.quick());
        IntStream.range(0, 1000).forEach(i -> commit(game, "later " + i));
        assertThat(segments()).hasSizeLessThan(300);
        assertThat(loaded(kagari, Slot.quick()).undoable()).isEqualTo(2);
        assertThat(loaded(kagari, Slot.auto(2)).undoable()).isEqualTo(10);
    }

    @Test
    void wrongKeySweepsNothingThatTheRightOneNeeds() throws IOException {
        Function<String, Wiring> signed =
                key -> persisted(10).codecs(List.of(Part.<Codec>of("hmac").with("key", key)));
        commit(launch(signed.apply("right")).startState(), "1", "2", "3");
        StateGame other = launch(signed.apply("wrong")).startState();
        IntStream.range(0, 320).forEach(i -> commit(other, "" + i));
        assertThat(loaded(launch(signed.apply("right")), Slot.earlier(0)).undoable())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 100_000})
    void anyPlayLeavesFewFilesAndEverySaveItsHistory(int window) throws IOException {
        Wiring wiring = NOVEL.history(Wiring.Undo.windowed("diff", window).persistedHistory(Wiring.DEFAULT_STORE))
                .manualSlots(Wiring.DEFAULT_STORE, 8, List.of(Part.of("stripHistory")));
        var random = new Random(window);
        var undoable = new HashMap<Slot, Integer>();
        for (int launch = 0; launch < 8; launch++) {
            try (Kagari kagari = launch(wiring)) {
                StateGame game = launch % 3 == 0 ? commit(kagari.startState(), "new") : loaded(kagari, Slot.auto(0));
                for (int i = 0; i < 200; i++) {
                    commit(game, launch + " " + i);
                    if (random.nextInt(5) == 0) {
                        game.undo();
                    }
                    if (random.nextInt(40) == 0) {
                        Slot slot = Slot.manual(random.nextInt(8));
                        game.save(slot);
                        undoable.put(slot, game.undoable());
                    }
                    assertThat(backend.list(new Key("game"))).hasSizeLessThan(70);
                }
            }
        }
        Kagari kagari = launch(wiring);
        for (var save : undoable.entrySet()) {
            assertThat(past(loaded(kagari, save.getKey()))).hasSize(save.getValue());
        }
    }

    private Set<JournalSegment> segments() throws IOException {
        var segments = new HashSet<JournalSegment>();
        for (Key key : keys(a, "history")) {
            JournalSegment.of(key).ifPresent(segments::add);
            try {
                for (StepsFormat.Packed piece : JournalFolder.isPack(key)
                        ? StepsFormat.unpack(a.read(key).orElseThrow().bytes())
                        : List.<StepsFormat.Packed>of()) {
                    segments.add(new JournalSegment(piece.run(), piece.first(), piece.last(), piece.parent()));
                }
            } catch (UnreadableException e) {
                throw new AssertionError(e);
            }
        }
        return segments;
    }

    private static void commitAtOnce(StateGame game, String... titles) {
        Stream.of(titles).forEach(title -> game.commit(Moment.EMPTY.titled(title)));
    }

    private static List<String> past(StateGame game) {
        return Stream.generate(() -> game.undo().title()).limit(game.undoable()).toList();
    }

    private StateGame playLong(Kagari kagari) {
        return commit(
                kagari.startState(),
                IntStream.range(0, 320).mapToObj(i -> "" + i).toArray(String[]::new));
    }

    @Test
    void loadWaitsForStepsThatAreQueuedAndFollowsThemAcrossAnUndo() throws IOException {
        Kagari kagari = launch(persisted(10));
        StateGame game = kagari.startState();
        commitAtOnce(game, "1", "2", "3", "dead end");
        game.undo();
        commitAtOnce(game, "4", "5");

        assertThat(past(loaded(kagari, Slot.auto(0)))).containsExactly("4", "3", "2", "1");
    }

    @Test
    void writeThatLandedButFailedAndWasRetriedWithMoreLosesNoStep() throws IOException {
        Kagari kagari = launch(persisted(10));
        StateGame game = commit(kagari.startState(), "1");
        a.inject(Fault.LOST_REPLIES);
        commit(game, "2");
        a.inject(Fault.NONE);
        commit(game, "3");

        assertThat(past(loaded(launch(persisted(10)), Slot.auto(0)))).containsExactly("2", "1");
    }

    @Test
    void stepPastTheLimitsIsReportedAndHoldsUpNoOther() throws IOException {
        Kagari kagari = launch(persisted(10));
        StateGame game = commit(kagari.startState(), "1");
        Value deep =
                Stream.iterate(Value.NULL, Value::items).skip(300).findFirst().orElseThrow();
        game.commit(Moment.EMPTY.with("deep", deep));
        commitAtOnce(game, "flat");
        background.runAll();
        commit(game, "last");
        kagari.flush();

        assertThat(warnings).extracting(Warning::kind).contains(Warning.Kind.HISTORY_FAILED);
        assertThat(past(loaded(kagari, Slot.auto(0)))).containsExactly("flat");
    }

    @Test
    void sweepTakesWhatAnEarlierLaunchLeftButNothingOfAnotherRunningCopy() throws IOException {
        Wiring unsaved = persisted(10).autosave(Pipe.manual(Pipe.singleSlot(B)));
        commit(launch(unsaved).startState(), "left", "behind");
        Set<JournalSegment> leftBehind = segments();
        Kagari sweeping = launch(unsaved);
        commit(sweeping.startState(), "first", "write");
        StateGame other = commit(launch(unsaved).startState(), "1", "2", "3");

        playLong(sweeping);

        assertThat(segments()).doesNotContainAnyElementsOf(leftBehind).hasSizeLessThan(50);
        assertThat(segments().stream().filter(segment -> segment.first() == 2))
                .as("the other copy's, which no save needs yet")
                .hasSize(1);
        assertThat(other.undoable()).isEqualTo(2);
    }

    @Test
    void sweepSparesTheHistoryOfAGameWhoseNewestStepIsStillQueued() throws IOException {
        var store = new Tripwire(a);
        Wiring wiring = persisted(20)
                .autosave(Pipe.manual(Pipe.singleSlot(B)))
                .manualSlots(B, 1, List.of(Part.of("stripHistory")));
        Kagari kagari = launch(builder(wiring).use("a", store));
        StateGame game = kagari.startState();
        var commits = new AtomicInteger();
        store.always("write", () -> {
            if (commits.incrementAndGet() < 335) {
                commitAtOnce(game, "" + commits);
            }
        });
        commit(game, "first", "second").save(Slot.quick());

        assertThat(segments()).hasSizeLessThan(50);
        assertThat(loaded(kagari, Slot.quick()).undoable()).isEqualTo(20);
    }

    @Test
    void nothingIsSweptWhileABranchThatMayNeedItIsAway() throws IOException {
        Pipe onB = Pipe.stripHistory(Pipe.singleSlot(B));
        commit(launch(persisted(10).autosave(onB)).startState(), "1", "2", "3");
        b.inject(Fault.UNREACHABLE);
        playLong(launch(persisted(10).autosave(Pipe.tee(Pipe.manual(onB), Pipe.singleSlot(Wiring.DEFAULT_STORE)))));
        b.inject(Fault.NONE);

        Wiring back = persisted(10).manualSlots(B, 1).autosave(onB);
        assertThat(past(loaded(launch(back), Slot.auto(0)))).containsExactly("2", "1");
    }

    @Test
    void saveThatHoldsMoreHistoryThanItsStoreKeepsItsOwn() throws IOException {
        StateGame before = commit(launch(persisted(10)).startState(), "1", "2", "3", "4", "5");
        before.undo();
        before.undo();
        before.save(Slot.quick());
        a.damage(keys(a, ".1.1.").get(0));

        StateGame game = launch(persisted(10)).startState();

        assertThat(notes(game, Slot.quick())).isEmpty();
        assertThat(List.of(game.undoable(), game.redoable())).containsExactly(2, 2);
    }

    @Test
    void momentsThatCouldBeRedoneCountAmongThoseDropped() throws IOException {
        commit(launch(persisted(10)).startState(), "1", "2", "3", "4").undo();
        background.runAll();
        StateGame game = launch(persisted(10)).startState();
        a.damage(keys(a, ".1.1.").get(0));
        assertThat(notes(game, Slot.auto(0))).singleElement().asString().contains("1 of the 3 moments");
    }

    @ParameterizedTest
    @CsvSource({"0, -1", "-1, 0", "-1, 100", "0, 199", "199, 0", "50, 150"})
    void entryThatIsRemovedAddedOrMovedCostsOnlyItself(int from, int to) {
        var names = new ArrayList<>(
                IntStream.range(0, 200).mapToObj(i -> "name " + i).toList());
        StateGame game =
                launch(persisted(10).autosave(Pipe.manual(Pipe.singleSlot(B)))).startState();
        Supplier<Moment> now = () -> {
            List<Value> values = names.stream().map(Value::of).toList();
            Moment moment = Moment.EMPTY.with("set", Value.members(values));
            return from < 0 || to < 0 ? moment.with("list", new Value.Items(values)) : moment;
        };
        game.commit(now.get());
        String entry = from < 0 ? "new" : names.remove(from);
        if (to >= 0) {
            names.add(to, entry);
        }
        game.commit(now.get());
        background.runAll();

        assertThat(writes).singleElement().matches(write -> write.size() < 300);
    }
}
