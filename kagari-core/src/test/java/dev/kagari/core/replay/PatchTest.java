package dev.kagari.core.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What becomes of a save when its story changes. */
class PatchTest extends Rig {
    private static final String DOORS = "Two doors stand before you; ? Left > l | Right > r;"
            + ":l; The cellar smells of apples; Something drips; end;"
            + ":r; The attic is full of moths; A trunk lies open; end";
    private static final String HUB = "Who did it; ? Accuse the butler > b | Accuse the cook > c;"
            + ":b; You point at the butler and wait; end; :c; You point at the cook and wait; end";
    private static final String FIGHTS =
            "A guard blocks the gate; What now; ? Fight | Flee; A dragon lands; What now; ? Fight | Flee; Dawn";
    private static final String ENDINGS =
            "Hi; ? A | B; -> good; :good; You marry; THE END; end; :bad; Alone at last; THE END";
    private static final String NAMED = "Hello; ?door Left=l > l | Right=r > r; :l; Cellar; end; :r; Attic; end";

    static Stream<Arguments> fitting() {
        return Stream.of(
                exact(
                        "lines inserted",
                        DOORS,
                        ".1.",
                        DOORS.replace(":r;", ":r; Stairs creak; Dust falls;"),
                        "A trunk lies open"),
                exact(
                        "a line removed",
                        DOORS,
                        ".1.",
                        DOORS.replace("The attic is full of moths;", ""),
                        "A trunk lies open"),
                exact(
                        "options reordered",
                        DOORS,
                        ".1.",
                        DOORS.replace("Left > l | Right > r", "Right > r | Left > l"),
                        "A trunk lies open"),
                exact(
                        "an option added",
                        DOORS,
                        ".1",
                        DOORS.replace("? Left", "? Wait | Left"),
                        "The attic is full of moths"),
                exact(
                        "a place renamed",
                        DOORS,
                        ".1.",
                        DOORS.replace("> r;", "> up;").replace(":r;", ":up;"),
                        "A trunk lies open"),
                exact(
                        "an error past the saved line",
                        DOORS,
                        ".1",
                        DOORS.replace(":r;", ":r; Up;").replace("A trunk lies open", "fail"),
                        "The attic is full of moths"),
                exact(
                        "saved on a choice",
                        DOORS,
                        ".",
                        "Night falls;" + DOORS.replace("| Right", "| Back | Right"),
                        "[Left, Back, Right]"),
                exact("saved at the end", DOORS, ".1..", "Night falls;" + DOORS, "<end>"),
                exact(
                        "saved on a repeated line",
                        "Tick; Tock; Tick; Dawn",
                        "..",
                        "Hush; Tick; Tock; Tick; Dawn",
                        "Tick"),
                exact(
                        "stable IDs with new texts",
                        NAMED,
                        ".1",
                        NAMED.replace("Left=l > l | Right=r > r", "Up=r > r | Down=l > l"),
                        "Attic"),
                exact("an answer", "ask who; Hello {name}", "k", "Welcome; ask who; Hello {name}", "Hello k"),
                inferred(
                        "an option reworded and moved",
                        DOORS,
                        ".1.",
                        DOORS.replace("Left > l | Right > r", "Upstairs > r | Left > l"),
                        "A trunk lies open"),
                inferred(
                        "the saved line reworded",
                        DOORS,
                        ".1.",
                        DOORS.replace("A trunk lies open", "Dust falls; A chest lies open"),
                        "A chest lies open"),
                inferred("Chinese reworded", "开始; 他慢慢地走进了房间; 完", ".", "开始; 下雨了; 她慢慢地走进房间; 完", "她慢慢地走进房间"),
                inferred("the saved line gone", "One; Two; Three", ".", "Zero; One; Three", "Three"),
                inferred("one of two like lines gone", "Tick; Tock; Tick; Dawn", "..", "Tock; Tick; Dawn", "Tick"),
                inferred(
                        "two labels swapped",
                        "-> a; :a; Cold; end; :b; Cold; end",
                        "",
                        "-> b; :a; Cold; end; :b; Cold; end",
                        "Cold"),
                inferred("a pause added before a choice", DOORS, ".1.", "? Continue;" + DOORS, "A trunk lies open"),
                inferred(
                        "a pause added before the line",
                        DOORS,
                        ".1.",
                        DOORS.replace("A trunk", "? Look; A trunk"),
                        "A trunk lies open"),
                inferred(
                        "a pause removed before a choice",
                        "Hm; ? Continue;" + DOORS,
                        ".0.1.",
                        "Hm;" + DOORS,
                        "A trunk lies open"),
                inferred(
                        "a pause removed before the line",
                        "One; ? Continue; Two; Three",
                        ".0",
                        "One; Two; Three",
                        "Two"),
                inferred("the saved pause removed", "One; ? Continue; Two", ".", "One; Two", "Two"),
                exact("a line added to a loop", ":top; Knock; -> top", "...", ":top; Knock; Silence; -> top", "Knock"),
                inferred(
                        "the first of two like lines reworded",
                        "Door; Mei nods; Police come; Mei nods",
                        ".",
                        "Door; Mei nods slowly; Police come; Mei nods",
                        "Mei nods slowly"),
                inferred(
                        "the first of two like lines removed",
                        "Door; Hush; Police come; Hush",
                        ".",
                        "Door; Police come; Hush",
                        "Police come"),
                inferred(
                        "a like line in another branch",
                        "-> a; :x; Dies; Hush; end; :a; Lives; Hush",
                        ".",
                        "Dies; Hush; end; :a; Lives; Hush",
                        "Hush"),
                inferred("another ending", ENDINGS, ".0..", ENDINGS.replace("-> good", "-> bad"), "Alone at last"),
                inferred(
                        "a like choice in the saved one's place",
                        FIGHTS,
                        "..",
                        FIGHTS.substring(FIGHTS.indexOf("A dragon")),
                        "[Fight, Flee]"),
                inferred("the story extended", "One; Two", "..", "One; Two; Three; ? A | B", "Three"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("fitting")
    void saveLands(String name, String before, String moves, String after, String position, LoadResult.Landing landing)
            throws IOException {
        Kagari kagari = launchWithoutCarrying();
        play(kagari.start(new Toy(before)), moves).save(Slot.quick());
        StoryGame game = kagari.start(new Toy(after));

        var loaded = (LoadResult.Loaded) game.load(Slot.quick());
        assertThat(show(game.position())).isEqualTo(position);
        assertThat(loaded.landing()).as("%s", loaded).isEqualTo(landing);

        // The next save is wholly the new story's.
        List<Object> view = view(game);
        game.save(Slot.manual(0));
        assertThat(((LoadResult.Loaded) game.load(Slot.manual(0))).inferences()).isEmpty();
        assertThat(view(game)).isEqualTo(view);
    }

    static Stream<Arguments> diverging() {
        return Stream.of(
                arguments(
                        DOORS,
                        ".1",
                        "Weather; ? Sun | Rain;" + DOORS,
                        "different-choice",
                        "choice 1 .*“Right”.*“Sun”, “Rain”"),
                arguments(DOORS, ".", DOORS.replace("? Left", "? Sun | Rain; ? Left"), "different-choice", "“Sun”"),
                arguments(NAMED, ".1", NAMED.replace("?door", "?gate"), "different-choice", "choice door.*choice gate"),
                arguments(
                        FIGHTS,
                        "..0..",
                        "Wolves howl; What now; ? Fight | Flee;" + FIGHTS,
                        "different-choice",
                        "choice 1"),
                arguments(
                        FIGHTS,
                        "..",
                        "Wolves howl; What now; ? Fight | Flee;" + FIGHTS,
                        "different-choice",
                        "choice 1"),
                arguments(
                        ENDINGS.replace("A | B;", "A | B; :x; -> good;"),
                        ".0",
                        ENDINGS.replace("-> good", "-> bad"),
                        "different-choice",
                        "passage in good.*passage in bad"),
                arguments(
                        ":hub; Morning; ? Work | Rest", ".", ":other; Buy it; ? Yes | No", "different-choice", "“Yes”"),
                arguments(
                        ":a; Ring; ? Propose=yes | Wait; Joy",
                        ".0",
                        ":b; Knife; ? Stab=yes | Run; Blood; :a",
                        "different-choice",
                        "“Stab”"),
                arguments("Hi; ?c Yes=y; Bye", ".0", "Hi; ?c No=n; Bye", "missing-arm", "“Yes”"),
                arguments(
                        "One; Two; Three",
                        ".",
                        "One; New; ? A | B; Two; Three",
                        "different-choice",
                        "expected the saved line"),
                arguments("ask who; Hi", "k", "ask where; Hi", "different-choice", "question who.*question where"),
                arguments(DOORS, ".1", DOORS.replace(" | Right > r", ""), "missing-arm", "no longer offers “Right”"),
                arguments(
                        DOORS,
                        ".1",
                        DOORS.replace("Right > r", "Sing > s") + "; :s; Nobody claps",
                        "missing-arm",
                        "“Right”"),
                arguments(HUB, ".0", HUB.replace("butler", "widow"), "missing-arm", "Accuse the butler"),
                arguments(
                        NAMED,
                        ".1",
                        NAMED.replace("Right=r", "Right=x"),
                        "missing-arm",
                        "choice door no longer offers “Right” \\(r\\)"),
                arguments("Hi; ? A | B; ? C | D; Bye", ".00", "Hi", "story-ended", "with 2 selections left"),
                arguments("Hi; ? Go; Bye", ".0", "Hi", "story-ended", "with 1 selection left"),
                arguments("One; Two; Three; Four", "...", "One; Two", "too-few-steps", "expected 4 steps.*reached 2"),
                arguments("One; Two; ? A | B", "..", "One", "too-few-steps", "expected 3 steps.*reached 1"),
                arguments(DOORS, ".1.", DOORS.replace("A trunk", "fail; A trunk"), "runtime-error", "The toy broke"),
                arguments("x += 0; One; Two", ".", "One; x += dice(); Two", "runtime-error", "needs a result of dice"));
    }

    @ParameterizedTest(name = "{3}: {4}")
    @MethodSource("diverging")
    void saveDivergesAndNothingChanges(String before, String moves, String after, String cause, String message)
            throws IOException {
        Kagari kagari = launchWithoutCarrying();
        play(kagari.start(new Toy(before)), moves).save(Slot.quick());
        StoryGame game = kagari.start(new Toy(after));
        kagari.flush();
        List<Object> view = view(game);
        Map<String, byte[]> stored = files();

        Divergence divergence = ((LoadResult.Diverged) game.load(Slot.quick())).divergence();
        kagari.flush();

        assertThat(divergence.cause()).isEqualTo(cause);
        assertThat(divergence.describe()).containsPattern(message);
        assertThat(view(game)).isEqualTo(view);
        assertThat(files()).containsExactlyInAnyOrderEntriesOf(stored);
    }

    @Test
    void storyThatLoopsForEverDiverges() throws IOException {
        saveDivergesAndNothingChanges(DOORS, ".1", ":loop; Again; -> loop", "step-limit", "1,000,000");
    }

    @Test
    void openingThatNoLongerFitsDiverges() throws IOException {
        Kagari kagari = launchWithoutCarrying();
        Start start = Start.seeded(1).at("b").withVariable("x", Value.of(2));
        kagari.start(new Toy("A; :b; x += 1; B"), start).save(Slot.quick());

        assertThat(kagari.start(new Toy("A; :c; x += 1; B")).load(Slot.quick()))
                .isEqualTo(new LoadResult.Diverged(new Divergence.MissingEntry("b")));
        assertThat(kagari.start(new Toy("A; :b; B")).load(Slot.quick()))
                .isEqualTo(new LoadResult.Diverged(new Divergence.Arguments("No such variable.")));
    }

    @Test
    void loadNamesTheVariablesThatChangedAndTheHostMayRefuseIt() throws IOException {
        Kagari kagari = launchWithoutCarrying();
        play(kagari.start(new Toy("gold += 3; luck += 1; One; Two")), ".").save(Slot.quick());
        StoryGame game = kagari.start(new Toy("gold += 5; luck += 1; fresh += 1; One; Two"));

        var refused = (LoadResult.Refused)
                game.load(Slot.quick(), offer -> offer.changed().isEmpty());

        assertThat(refused.offer().changed()).containsExactly("gold");
        assertThat(show(game.position())).isEqualTo("One");
    }

    @Test
    void hostInputsFollowTheirStepsAndTheHostIsNotCalled() throws IOException {
        Kagari kagari = launchWithoutCarrying();
        var rolls = new AtomicInteger(10);
        Start start = Start.seeded(1).withFunction("dice", none -> Value.of(rolls.incrementAndGet()));
        StoryGame game = kagari.start(
                new Toy("x += dice(); y += 0; One; Two; y += 1; Three; end; :b; x += dice(); Four"), start);
        play(game, ".").set("y", Value.of(40));
        play(game, ".").jump("b");
        game.save(Slot.quick());

        StoryGame patched = kagari.start(
                new Toy(
                        "x += dice(); Zero; One; y += 7; Two; y += 1; chime(); Three; end; :b; x += dice(); More; Four"),
                start);
        var loaded = (LoadResult.Loaded) patched.load(Slot.quick());

        assertThat(loaded.landing()).isEqualTo(LoadResult.Landing.EXACT);
        assertThat(patched.variables()).isEqualTo(Map.of("x", Value.of(11 + 12), "y", Value.of(41)));
        assertThat(rolls).as("two in play, and one to start the patched story").hasValue(13);
    }

    private static Arguments exact(String name, String before, String moves, String after, String position) {
        return arguments(name, before, moves, after, position, LoadResult.Landing.EXACT);
    }

    private static Arguments inferred(String name, String before, String moves, String after, String position) {
        return arguments(name, before, moves, after, position, LoadResult.Landing.APPROXIMATE);
    }
}
