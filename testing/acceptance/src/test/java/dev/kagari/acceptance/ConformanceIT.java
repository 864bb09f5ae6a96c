package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays the corpus's reference transcripts, saves at every step, and has a new process load each save. */
class ConformanceIT {
    private static final int SLOTS = 1000;

    @TempDir
    Path folder;

    @Test
    void interceptPlaysAsTheReferenceRuntimeDoes() throws Exception {
        List<Node> playthroughs = Node.read(Corpus.file("playthroughs.json")).list();
        for (int i = 0; i < playthroughs.size(); i++) {
            Node playthrough = playthroughs.get(i);
            Games.View last = play("walk-" + i, Files.readString(Corpus.file("intercept.ink.json")), playthrough);
            assertThat(last.variables()).isEqualTo(playthrough.variables("vars"));
        }
        assertThat(loadAllInANewProcess()).isEqualTo(playthroughs.size());
    }

    @Test
    void proofCasesPlayAsTheReferenceRuntimeDoes() throws Exception {
        List<Node> cases = Node.read(Corpus.file("proof.json")).list().stream()
                .filter(one -> !one.is("random"))
                .toList();
        for (Node one : cases) {
            String story = JSON.std
                    .with(JSON.Feature.WRITE_NULL_PROPERTIES)
                    .asString(one.get("story").value());
            play(one.text("name"), story, one);
        }
        assertThat(loadAllInANewProcess()).isEqualTo(cases.size());
    }

    @Test
    void playerWhoMeetsTheInterceptsDeadEndCanSaveAndGoBack() throws IOException {
        try (Kagari kagari = Games.inMemory()) {
            Story story = kagari.readStory(Corpus.file("intercept.ink.json"));
            var random = new Random(1);
            int met = 0;
            for (int walk = 0; walk < 40; walk++) {
                StoryGame game = kagari.start(story);
                try {
                    while (Games.stepAtRandom(game, random)) {
                        assertThat(game.position()).isNotNull();
                    }
                } catch (StoryException e) {
                    met++;
                    assertThat(e).hasMessageContainingAll("harrumphs", "ran out of content");
                    Games.View there = Games.View.of(game);
                    game.save(Slot.quick());
                    game.back();
                    Games.loaded(game.load(Slot.quick()));
                    assertThat(Games.View.of(game)).isEqualTo(there);
                }
            }
            assertThat(met).isPositive();
        }
    }

    private Games.View play(String name, String story, Node transcript) throws IOException {
        Path data = Files.createDirectory(folder.resolve(name));
        try (Kagari kagari = Kagari.builder().data(data).manualSlots(SLOTS).open()) {
            StoryGame game = kagari.start(kagari.readStory(Files.writeString(data.resolve("story.json"), story)));
            var views = new ArrayList<String>();
            for (Node step : transcript.list("steps")) {
                game.save(Slot.manual(views.size()));
                views.add(digest(game));
                assertThat(Games.show(game.position()))
                        .as("%s, step %d", name, views.size())
                        .isEqualTo(
                                step.has("line")
                                        ? step.text("line")
                                        : step.get("options").value().toString());
                if (step.has("line")) {
                    game.next();
                } else {
                    game.choose(step.number("take"));
                }
            }
            assertThat(game.position()).as(name).isInstanceOf(Position.End.class);
            game.save(Slot.manual(views.size()));
            views.add(digest(game));
            Files.write(data.resolve("views.txt"), views);
            return Games.View.of(game);
        }
    }

    private int loadAllInANewProcess() throws Exception {
        Launch.Result result = Launch.of(
                        Project.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        ConformanceIT.class.getName(),
                        folder.toString())
                .run("");
        assertThat(result.status()).as(result.err()).isZero();
        return Integer.parseInt(result.out().strip());
    }

    private static String digest(StoryGame game) {
        return UUID.nameUUIDFromBytes(Games.View.of(game).toString().getBytes(UTF_8))
                .toString();
    }

    /** The new process: checks every game under a folder, and prints how many there were. */
    public static void main(String[] arguments) throws IOException {
        try (Stream<Path> listing = Files.list(Path.of(arguments[0]))) {
            List<Path> games = listing.toList();
            for (Path data : games) {
                try (Kagari kagari = Kagari.builder()
                        .data(data)
                        .manualSlots(SLOTS)
                        .onWarning(ConformanceIT::fail)
                        .open()) {
                    StoryGame game = kagari.start(kagari.readStory(data.resolve("story.json")));
                    List<String> views = Files.readAllLines(data.resolve("views.txt"));
                    for (int i = 0; i < views.size(); i++) {
                        assertThat(Games.loaded(game.load(Slot.manual(i))).inferences())
                                .isEmpty();
                        assertThat(digest(game)).as("%s, step %d", data, i).isEqualTo(views.get(i));
                    }
                }
            }
            System.out.println(games.size());
        }
    }

    private static void fail(Warning warning) {
        throw new AssertionError(warning.message());
    }
}
