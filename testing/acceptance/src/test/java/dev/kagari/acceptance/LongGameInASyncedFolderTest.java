package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.sync.CopyJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two devices whose autosaves another program keeps in step, deletions included. */
class LongGameInASyncedFolderTest extends LongGames {
    /** What both devices had after the last sync. */
    private Map<String, byte[]> synced = Map.of();

    private Path desk() {
        return folder.resolve("desk");
    }

    private Path laptop() {
        return folder.resolve("laptop");
    }

    private static Path fileIn(Path data, Object name) throws IOException {
        return Files.createDirectories(data.resolve("game/player/auto")).resolve(name.toString());
    }

    private static Map<String, byte[]> filesOf(Path data) throws IOException {
        fileIn(data, "");
        var files = new TreeMap<String, byte[]>();
        for (Path file : autosaves(data)) {
            files.put(file.getFileName().toString(), Files.readAllBytes(file));
        }
        return files;
    }

    /** A change goes both ways, and wins over a deletion. */
    private void sync() throws IOException {
        List<Map<String, byte[]>> sides = List.of(filesOf(desk()), filesOf(laptop()));
        var merged = new HashMap<>(synced);
        sides.forEach(side -> merged.keySet().retainAll(side.keySet()));
        sides.forEach(side -> side.forEach((name, bytes) -> {
            if (!Arrays.equals(bytes, synced.get(name))) {
                merged.put(name, bytes);
            }
        }));
        for (Path device : List.of(desk(), laptop())) {
            for (Path file : autosaves(device)) {
                Files.delete(file);
            }
            for (var file : merged.entrySet()) {
                Files.write(fileIn(device, file.getKey()), file.getValue());
            }
        }
        synced = merged;
    }

    private static String choicesOf(StoryGame game) {
        var choices = new StringBuilder();
        game.backlog().stream()
                .map(BacklogEntry::reply)
                .filter(Objects::nonNull)
                .forEach(reply -> choices.append(reply.charAt(0)));
        return choices.toString();
    }

    private String session(Path device, int selections, boolean crashes) throws IOException {
        Kagari kagari = builder(device).open();
        String choices = choicesOf(playStored(kagari, resumed(kagari), selections));
        if (!crashes) {
            kagari.close();
        }
        kagari.abandon();
        return choices;
    }

    private void assertNothingIsLost(List<String> played) throws IOException {
        var held = new ArrayList<String>();
        try (Kagari kagari = builder(laptop()).open()) {
            for (SlotEntry entry : kagari.slots()) {
                StoryGame game = start(kagari, STORY);
                Games.loaded(game.load(entry.slot()));
                held.add(choicesOf(game));
            }
        }
        assertThat(played.stream()
                        .filter(choices -> held.stream().noneMatch(save -> save.startsWith(choices)))
                        .map(String::length))
                .as("the lengths of the lost games")
                .isEmpty();
        assertThat(warned()).doesNotContain(Warning.Kind.AUTOSAVE_INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void offlinePlaySurvivesTheOtherDevicesNewBases(boolean crashes) throws IOException {
        playLong(builder(desk()), 5);
        sync();
        String offline = session(laptop(), 20, crashes);
        session(desk(), 200, crashes);
        String online = session(desk(), 200, crashes);

        sync();

        assertNothingIsLost(List.of(offline, online));
        assertThat(warned()).contains(Warning.Kind.FORKED);
    }

    @ParameterizedTest
    @CsvSource({"1, false", "6, true"})
    void gameThatWasLeftRunningSurvivesTheDeletionOfItsBase(int minutesLeft, boolean crashes) throws IOException {
        var now = new AtomicReference<>(Instant.EPOCH);
        InstantSource time = now::get;
        Kagari running = builder(desk()).clock(time.withZone(ZoneOffset.UTC)).open();
        StoryGame game = playLong(running, 5);
        sync();
        session(laptop(), 5, false);
        String online = session(laptop(), 5, false);
        now.set(now.get().plus(Duration.ofMinutes(minutesLeft)));
        String offline = choicesOf(playStored(running, game, 20));
        if (!crashes) {
            running.close();
        }
        running.abandon();

        sync();

        assertNothingIsLost(List.of(offline, online));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void noLaunchIsLostWheneverTheFoldersMeet(int seed) throws IOException {
        var random = new Random(seed);
        playLong(builder(desk()), 2);
        sync();
        var played = new ArrayList<String>();
        for (int launch = 0; launch < 10; launch++) {
            played.add(session(random.nextBoolean() ? desk() : laptop(), 1 + random.nextInt(12), random.nextBoolean()));
            if (random.nextInt(3) == 0) {
                sync();
            }
        }

        sync();

        assertNothingIsLost(played);
    }

    @Test
    void changesFindABaseThatAForkHasRenamedBeforeTheyArrived() throws IOException {
        playLong(builder(desk()), 5);
        sync();
        try (Kagari kagari = builder(desk()).open()) {
            StoryGame game = resumed(kagari);
            int scene = game.backlog().size() - 3;
            for (int retry = 0; retry < 5; retry++) {
                game.rewind(scene);
                playStored(kagari, game, 1);
            }
        }
        String ahead = session(laptop(), 20, true);
        Path base = autosaves(laptop()).get(1);
        Files.copy(base, fileIn(desk(), base.getFileName()));
        dayOnContinuing(builder(desk()));
        assertThat(fileIn(desk(), base.getFileName())).doesNotExist();
        Files.delete(base);

        sync();

        List<Path> files = autosaves(laptop());
        assertThat(Kagari.inspect(files.get(files.size() - 1))).isInstanceOf(SaveFile.StorySave.class);
        assertNothingIsLost(List.of(ahead));
    }

    @Test
    void changesUnderAConflictedNameAreTakenIn() throws IOException {
        long day = playLongAndCrash(builder(desk()), 5);
        List<Path> files = autosaves(desk());
        Path newest = files.get(files.size() - 1);
        Path stray = Files.move(newest, Path.of(newest.toString().replace(".save", " (conflicted copy).save")));

        assertThat(dayOnContinuing(builder(desk()))).isEqualTo(day);
        assertThat(stray).doesNotExist();
    }

    /** The laptop has the game as it was, and then the desk's later changes without their base. Returns that base. */
    private Path deliverOnlyChanges() throws IOException {
        playLong(builder(desk()), 5);
        sync();
        session(desk(), 10, true);
        List<Path> files = autosaves(desk());
        for (Path changes : files.subList(2, files.size())) {
            Files.copy(changes, fileIn(laptop(), changes.getFileName()));
        }
        return files.get(1);
    }

    @Test
    void changesWithoutTheirBaseAreOneUnreadableEarlierSaveThatCanBeDeleted() throws IOException {
        deliverOnlyChanges();
        session(laptop(), 30, false);
        warnings.clear();

        try (Kagari kagari = builder(laptop()).open()) {
            assertThat(kagari.slots())
                    .filteredOn(entry -> entry instanceof SlotEntry.Unreadable)
                    .extracting(SlotEntry::slot)
                    .containsExactly(Slot.earlier(0));
            kagari.delete(Slot.earlier(0));
            assertThat(kagari.slots()).hasSize(3);
        }

        assertThat(warned()).containsExactly(Warning.Kind.AUTOSAVE_INCOMPLETE);
        assertThat(builder(laptop()).doctor(false).findings()).isEmpty();
    }

    @Test
    void baseThatArrivesAfterMorePlayMakesAFork() throws IOException {
        Path base = deliverOnlyChanges();
        String meanwhile = session(laptop(), 30, false);
        Files.copy(base, fileIn(laptop(), base.getFileName()));

        try (Kagari kagari = builder(laptop()).open()) {
            StoryGame other = start(kagari, STORY);
            assertThat(kagari.forks()).hasSize(1);
            Games.loaded(other.load(kagari.forks().get(0).setAside().slot()));
            assertThat(day(other)).isEqualTo(3016);
            assertThat(choicesOf(resumed(kagari))).isEqualTo(meanwhile);
        }
    }

    @Test
    void copyNamesChangesThatLackTheirBase() throws IOException {
        deliverOnlyChanges();
        Path wiring = Files.writeString(
                folder.resolve("wiring.yaml"), "backends: {spare: {type: filesystem, path: ../spare}}");

        assertThat(builder(desk())
                        .config(wiring)
                        .copy(new CopyJob("default", "spare"), progress -> {})
                        .unreadable())
                .isEmpty();
        assertThat(builder(laptop())
                        .config(wiring)
                        .copy(new CopyJob("default", "spare"), progress -> {})
                        .unreadable())
                .hasSize(3);
    }
}
