package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.readOn;
import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.CallResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that a host does to an ink story is played live once, and comes back from a save. */
class InkHostTest {
    @TempDir
    Path folder;

    private final List<String> calls = new ArrayList<>();
    private Kagari kagari;
    private StoryGame game;

    private Start start() {
        return Start.seeded(7)
                .withVariable("name", Value.of("Zoë"))
                .withFunction("price", item -> {
                    calls.add("price");
                    return Value.of(calls.size());
                })
                .withFunction("chime", none -> {
                    calls.add("chime");
                    return Value.NULL;
                });
    }

    @BeforeEach
    void open() throws IOException {
        kagari = Games.inMemory();
        game = kagari.start(kagari.readStory(Project.story("market")), start());
    }

    /** Whatever a test did, its game comes back from the snapshot, by replay, and on a patch, with no host at all. */
    @AfterEach
    void comesBackEveryWay() throws IOException {
        Games.View live = Games.View.of(game);
        game.save(Slot.manual(0));
        kagari.exportSave(Slot.manual(0), folder.resolve("exported"));
        kagari.importSave(folder.resolve("exported"), Slot.manual(1), false);
        Path patch = Files.writeString(
                folder.resolve("patch.json"),
                Files.readString(Project.story("market")).replace("^fair", "^fair\",\"^"));
        List<String> callsBefore = List.copyOf(calls);

        for (Path story : List.of(Project.story("market"), patch)) {
            for (Slot slot : List.of(Slot.manual(0), Slot.manual(1))) {
                StoryGame other = kagari.start(kagari.readStory(story));
                assertThat(loaded(other.load(slot)).inferences()).isEmpty();
                assertThat(Games.View.of(other)).isEqualTo(live);
            }
        }
        loaded(game.load(Slot.manual(1)));
        assertThat(calls).isEqualTo(callsBefore);
        kagari.close();
    }

    @Test
    void tagsGiveTheSpeakerTheVoiceAndTheScreen() {
        var line = (Position.Line) game.position();
        assertThat(List.of(line.speaker(), line.voice(), line.text()))
                .containsExactly("Porter", "hello.ogg", "Welcome, Zoë.");
        assertThat(line.tags()).hasSize(4);
        assertThat(game.screen()).isEqualTo(new Screen("gate.png", null, Map.of("porter", "porter.png")));
        readOn(game);
        assertThat(game.screen()).isEqualTo(new Screen("gate.png", "crowd.ogg", Map.of()));
    }

    @Test
    void externalFunctionsRunOnceEachAndNotAheadOfTheirLine() {
        assertThat(show(game.next())).as("the story's own stand-in").isEqualTo("It is fair today.");
        assertThat(calls).isEmpty();
        game.next();
        assertThat(calls).containsExactly("chime");
        assertThat(show(game.next())).isEqualTo("[Listen, Buy a pear for 3, Roll the dice, Go home, Leave]");
        assertThat(show(game.choose(1))).isEqualTo("It is wrapped in yesterday's news.");
        assertThat(calls).containsExactly("chime", "price", "price");
        assertThat(game.variables())
                .containsEntry("gold", Value.of(6))
                .containsEntry("rate", Value.of(0.1))
                .containsEntry("bag", Value.items(Value.of("Wares.pear")));
    }

    @Test
    void variablesOfEveryKindCanBeSet() {
        game.set("gold", Value.of(99));
        assertThat(readOn(game)).endsWith("The square. You have 99 gold.");
        game.set("bag", Value.items(Value.of("lamp"), Value.of("Wares.rope")));
        game.set("home", Value.of("radio"));
        assertThat(game.variables()).containsEntry("bag", Value.items(Value.of("Wares.rope"), Value.of("Wares.lamp")));
        assertThat(show(game.choose(3))).isEqualTo("Static.");
    }

    @Test
    void functionCallGivesItsResultAndTextAndKeepsThePosition() {
        assertThat(game.call("pay", Value.of(3))).isEqualTo(new CallResult(Value.of(7), "Paid 3."));
        assertThat(readOn(game)).containsExactly("Welcome, Zoë.", "It is fair today.", "The square. You have 7 gold.");
        assertThat(game.call("pay", Value.of(1)).value()).isEqualTo(Value.of(6));
    }

    @Test
    void jumpTakesArguments() {
        assertThat(show(game.jump("inn", Value.of(12)))).isEqualTo("You take room 12.");
        assertThat(show(game.back())).isEqualTo("Welcome, Zoë.");
        assertThat(show(game.jump("inn", Value.of("B")))).isEqualTo("You take room B.");
    }

    @Test
    void flowsKeepTheirOwnPlaces() {
        readOn(game);
        String menu = show(game.position());
        assertThat(show(game.switchFlow("wireless", "radio"))).isEqualTo("Static.");
        assertThat(show(game.switchFlow(""))).isEqualTo(menu);
        assertThat(show(game.switchFlow("wireless"))).isEqualTo("A song.");
        game.switchFlow("");
        game.removeFlow("wireless");
        assertThat(show(game.choose(0))).isEqualTo("Pears are up again.");
    }

    @Test
    void drawsComeFromTheSeedAndCannotBeRolledAgain() {
        readOn(game);
        int menu = game.backlog().size() - 1;
        String first = show(game.choose(2));
        game.rewind(menu);
        assertThat(show(game.choose(2))).isEqualTo(first);

        var feelings = new HashSet<String>();
        for (int i = 0; i < 4; i++) {
            feelings.add(readOn(game).get(0).replaceFirst(".* ", ""));
            game.choose(2);
        }
        assertThat(feelings).as("a shuffle shows each before it repeats one").hasSize(4);
    }

    @Test
    void metaTagsWriteOnce() throws IOException {
        readOn(game);
        game.choose(4);
        game.save(Slot.quick());
        game.load(Slot.quick());
        assertThat(kagari.meta()).isEqualTo(new Meta(Set.of("left"), Map.of("visits", 1L)));
    }

    @Test
    void commandsThatTheStoryCannotTakeSayWhyAndChangeNothing() {
        Games.View before = Games.View.of(game);
        Map<String, Runnable> mistakes = Map.of(
                "no global variable named \"silver\"", () -> game.set("silver", Value.of(1)),
                "32 bits", () -> game.set("gold", Value.of(1L << 40)),
                "has the item \"anvil\"", () -> game.set("bag", Value.items(Value.of("anvil"))),
                "no knot or stitch named \"square.well\"", () -> game.jump("square.well"),
                "inn takes 1 argument", () -> game.jump("inn"),
                "no function named \"steal\"", () -> game.call("steal"),
                "no knot or stitch named \"tv\"", () -> game.switchFlow("other", "tv"),
                "cannot be removed", () -> game.removeFlow("other"));
        mistakes.forEach((message, mistake) -> assertThatThrownBy(mistake::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
        assertThat(Games.View.of(game)).isEqualTo(before);
    }

    @Test
    void observerHearsOfStepsRewindsAndLoadsButNotOfAReplay() throws IOException {
        try (Kagari own = Games.inMemory()) {
            StoryGame game = own.start(
                    own.readStory(Project.story("smith")), Start.seeded(1).at("smith"));
            var seen = new ArrayList<Integer>();
            game.observe("trust", value -> seen.add(value.asInt()));

            Games.readOn(Games.take(game, "Ask about the mine"));
            game.save(Slot.quick());
            game.rewind(0);
            game.load(Slot.quick());
            game.backlog();

            assertThat(seen).containsExactly(1, 0, 1);
        }
    }
}
