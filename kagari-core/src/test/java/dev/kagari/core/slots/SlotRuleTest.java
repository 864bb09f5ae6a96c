package dev.kagari.core.slots;

import static dev.kagari.core.slots.Saves.titles;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Divergence;
import dev.kagari.core.save.Content;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SlotRuleTest {
    private final Saves saves = new Saves(1);
    private final Content.Valid start = saves.begin("start");
    private final Content.Valid left = saves.after(start, "left");
    private final Content.Valid right = saves.after(start, "right");
    private final Content.Valid further = saves.after(right, "further");

    /** As "current / kept", with each save in a store of its own. */
    private static String manual(StoredSave... versions) {
        return shown(SlotRule.MANUAL.resolve(Stream.of(versions).map(List::of).toList(), null));
    }

    private static String shown(Resolution resolution) {
        return titles(resolution.current()) + " / " + titles(resolution.kept());
    }

    @Test
    void writerWhoKnewOfASaveReplacesItEvenWithAnOlderState() {
        StoredSave old = saves.manual(further);
        assertThat(manual(old, saves.manual(start, old))).isEqualTo("[start] / []");
    }

    @Test
    void descendantReplacesItsAncestor() {
        assertThat(manual(saves.manual(further), saves.manual(start))).isEqualTo("[further] / []");
    }

    @Test
    void ofTwoLinesTheLongerHasTheSlotAndTheOtherIsKept() {
        assertThat(manual(saves.manual(left), saves.manual(further))).isEqualTo("[further] / [left]");
    }

    @Test
    void deleteRemovesOnlyWhatItKnewOf() {
        StoredSave seen = saves.manual(left);
        StoredSave delete = saves.manual(new Content.Tombstone(), seen);
        assertThat(manual(seen, delete)).isEqualTo("[deleted] / []");
        assertThat(manual(seen, delete, saves.manual(right))).isEqualTo("[right] / []");
    }

    @Test
    void damagedSaveReplacesNothingAndIsKept() {
        StoredSave whole = saves.manual(left);
        assertThat(manual(whole, saves.manual(Saves.unreadable(Divergence.Unreadable.Reason.DAMAGED), whole)))
                .isEqualTo("[left] / [unreadable]");
    }

    @Test
    void saveOfANewerGameIsAnObstacleUnlessItWasKnowinglyReplaced() {
        StoredSave newer = saves.manual(Saves.unreadable(Divergence.Unreadable.Reason.NEWER_VERSION));
        assertThat(SlotClaims.obstacleAmong(List.of(newer, saves.manual(left)))).isPresent();
        assertThat(SlotClaims.obstacleAmong(List.of(newer, saves.manual(left, newer))))
                .isEmpty();
    }

    @Test
    void whatThePlayerSavesHasTheSlotAndKeepsWhatWasNotShown() {
        StoredSave there = saves.manual(further);
        List<List<StoredSave>> store = List.of(List.of(there));
        assertThat(shown(SlotRule.MANUAL.resolve(store, saves.manual(left)))).isEqualTo("[left] / [further]");
        assertThat(shown(SlotRule.MANUAL.resolve(store, saves.manual(left, there))))
                .isEqualTo("[left] / []");
    }

    @Test
    void shortCutForAnUncontestedSaveAgreesWithWeighing() {
        List<Content> contents = List.of(
                start, left, further, new Content.Tombstone(), Saves.unreadable(Divergence.Unreadable.Reason.DAMAGED));
        var random = new Random(7);
        for (int trial = 0; trial < 2000; trial++) {
            var stored = new ArrayList<StoredSave>();
            Supplier<StoredSave> next = () -> saves.manual(
                    contents.get(random.nextInt(contents.size())),
                    stored.stream().filter(save -> random.nextInt(4) > 0).toArray(StoredSave[]::new));
            for (int count = random.nextInt(3); count > 0; count--) {
                stored.add(next.get());
            }
            StoredSave chosen = next.get();

            assertThat(SlotRule.MANUAL.resolve(List.of(stored), chosen))
                    .isEqualTo(SlotRule.MANUAL.weigh(List.of(stored), chosen));
        }
    }

    @Test
    void autosaveThatLeavesTheRotationIsKeptUnlessANewerOneContinuesIt() {
        Resolution resolution =
                new SlotRule(1).classify(List.of(saves.auto(1, start), saves.auto(2, left), saves.auto(3, right)));
        assertThat(shown(resolution)).isEqualTo("[right] / [left]");
        assertThat(titles(resolution.obsolete())).containsExactly("start");
    }

    @Test
    void autosavesOfTwoDevicesForkAndTheLongerComesOnTopWhateverItsNumber() {
        Resolution resolution =
                new SlotRule(1).resolve(List.of(List.of(saves.auto(2, further)), List.of(saves.auto(9, left))), null);
        assertThat(titles(resolution.current())).containsExactly("further");
        assertThat(titles(resolution.kept().stream()
                        .filter(save -> save.key().isFork())
                        .toList()))
                .containsExactly("left", "further");
    }

    @Test
    void manualSlotResolvesAlikeInAnyOrderAndLosesOnlyWhatWasKnownOrContinued() {
        for (int seed = 0; seed < 2000; seed++) {
            var random = new Random(seed);
            List<StoredSave> all = history(
                    seed,
                    random,
                    (made, number, content, known) ->
                            made.manual(random.nextInt(6) == 0 ? new Content.Tombstone() : content, known));
            Resolution resolution = SlotRule.MANUAL.resolve(List.of(all), null);
            var shuffled = new ArrayList<>(all);
            Collections.shuffle(shuffled, random);
            Resolution again = SlotRule.MANUAL.resolve(split(shuffled, random), null);

            assertThat(ids(again.current())).as("seed %s", seed).hasSize(1).isEqualTo(ids(resolution.current()));
            assertThat(ids(again.kept())).as("seed %s", seed).isEqualTo(ids(resolution.kept()));
            assertThat(all)
                    .as("seed %s", seed)
                    .allMatch(save -> resolution
                            .current()
                            .get(0)
                            .stamp()
                            .covers(save.stamp().own()));
            assertThat(all)
                    .as("seed %s", seed)
                    .filteredOn(StoredSave::isReadable)
                    .allMatch(save -> isHeldBy(resolution, save)
                            || all.stream()
                                    .anyMatch(other -> other.stamp()
                                            .known()
                                            .contains(save.stamp().own())));
            // Once the stores hold the result, nothing more happens, even if the old values turn up again.
            assertThat(shown(SlotRule.MANUAL.resolve(List.of(all, resolution.current()), null)))
                    .as("seed %s", seed)
                    .isEqualTo(titles(resolution.current()) + " / []");
        }
    }

    @Test
    void autosavesResolveAlikeOnEachDeviceComeToRestAndLoseNoLineOfPlay() {
        for (int seed = 0; seed < 2000; seed++) {
            var random = new Random(seed);
            var rule = new SlotRule(1 + random.nextInt(3));
            List<StoredSave> all = history(seed, random, Saves::auto);
            List<List<StoredSave>> stores = split(all, random);
            Resolution resolution = rule.resolve(stores, null);

            assertThat(keys(rule.resolve(Lists.reverse(stores), null)))
                    .as("seed %s", seed)
                    .isEqualTo(keys(resolution));
            assertThat(keys(rule.resolve(List.of(resolution.needed()), null)))
                    .as("seed %s", seed)
                    .isEqualTo(keys(resolution));
            assertThat(rule.classify(resolution.needed()).obsolete())
                    .as("seed %s", seed)
                    .isEmpty();
            assertThat(resolution.current()).as("seed %s", seed).hasSizeBetween(1, rule.keep());
            assertThat(all).as("seed %s", seed).allMatch(save -> isHeldBy(resolution, save));
        }
    }

    @Test
    void storeStaysBoundedHoweverManyGamesAreBegun() {
        List<StoredSave> all = IntStream.range(0, 50)
                .mapToObj(i -> saves.auto(i, saves.begin("game " + i)))
                .toList();
        assertThat(new SlotRule(3).classify(all).needed()).hasSize(3 + SlotRule.MOST_EARLIER);
    }

    private interface Maker {
        StoredSave make(Saves saves, long number, Content.Valid content, StoredSave[] known);
    }

    /** Up to eight saves, each of which goes on from some earlier state or begins anew, and knows of some others. */
    private static List<StoredSave> history(int seed, Random random, Maker maker) {
        var made = new Saves(seed);
        var states = new ArrayList<Content.Valid>();
        var all = new ArrayList<StoredSave>();
        for (int count = 1 + random.nextInt(8); all.size() < count; ) {
            int parent = random.nextInt(states.size() + 1);
            String title = "s" + states.size();
            states.add(parent == states.size() ? made.begin(title) : made.after(states.get(parent), title));
            StoredSave[] known =
                    all.stream().filter(save -> random.nextInt(3) == 0).toArray(StoredSave[]::new);
            all.add(maker.make(made, 1 + random.nextInt(10), states.get(states.size() - 1), known));
        }
        return all;
    }

    private static List<List<StoredSave>> split(List<StoredSave> all, Random random) {
        int cut = random.nextInt(all.size() + 1);
        return List.of(all.subList(0, cut), all.subList(cut, all.size()));
    }

    private static boolean isHeldBy(Resolution resolution, StoredSave save) {
        return resolution.needed().stream().anyMatch(other -> other.content().continues(save.content()));
    }

    private static Set<Long> ids(List<StoredSave> saves) {
        return saves.stream().map(StoredSave::id).collect(toSet());
    }

    private static Set<SaveKey> keys(Resolution resolution) {
        return resolution.needed().stream().map(StoredSave::key).collect(toSet());
    }
}
