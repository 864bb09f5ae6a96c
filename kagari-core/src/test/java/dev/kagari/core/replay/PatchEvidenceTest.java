package dev.kagari.core.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Which evidence decides where a save lands. Each case is a name, a story, the moves before the save, the patched story,
 * and either the landing with all that the player then reads up to a menu, or the cause of the divergence.
 */
class PatchEvidenceTest extends Rig {
    private static final String LINES = """
            The speaker tells like lines apart
            Mei~Hush; Al~Hush; Jo~Hush; Dawn
            ..
            Jo~Hush; Rain; Mei~Hush; Dawn
            APPROXIMATE Hush, Rain, Hush, Dawn

            The line before tells like lines apart
            Door; Hush; Police come; Hush; Dawn
            ...
            Door; Hush; Wind; Hush; Thunder; Police come; Hush; Dawn
            APPROXIMATE Hush, Dawn

            The two lines before make sure of one of several like lines
            Door; Police come; Hush; Dawn
            ..
            Door; Police come; Hush; Dawn; Hush
            EXACT Hush, Dawn, Hush

            One line before does not
            Door; Hush; Dawn
            .
            Door; Hush; Dawn; Hush
            APPROXIMATE Hush, Dawn, Hush

            The line and all before it are in another part that was there before
            :a; Intro; Cold; end; :b; Warm
            .
            :b; Intro; Cold; end; :a; Warm
            APPROXIMATE Cold

            The line alone is
            :a; Intro; Cold; end; :b; Warm
            .
            :b; Frost; Cold; end; :a; Warm
            APPROXIMATE Cold

            The line is reworded in another part
            :a; Intro; The night is cold; end; :b; Warm
            .
            :b; Frost; Snow; The night is bitter; end; :a; Warm
            APPROXIMATE The night is bitter

            Another part has just as many lines, and none alike
            -> a; :a; Intro; Cold; end; :b; Sun; Warm
            .
            -> b; :a; Intro; Cold; end; :b; Sun; Warm
            different-choice

            The line is reworded, with an error behind it
            One; A trunk lies open; Three
            .
            One; A chest lies open; fail
            APPROXIMATE A chest lies open, <error>

            Another line stands in its place, with an error behind it
            One; Two; A trunk lies open
            ..
            Two; Moths; fail
            runtime-error

            The line is reworded behind a new pause
            One; A trunk lies open
            .
            One; ? Look; A chest lies open
            APPROXIMATE A chest lies open

            With the line gone, a new pause is the next step
            One; A trunk lies open
            .
            One; ? Look; Moths
            APPROXIMATE [Look]

            Everything is rewritten, and no new line is skipped
            Aa; Bb; Cc; Dd; Ee; :x; Ff
            ....
            Aa; Bb; Vv; Ww; Xx
            APPROXIMATE Vv, Ww, Xx

            The count does not stand in for a line behind a new choice
            Aa; Bb; Cc; Dd; Ee
            ....
            Aa; Bb; Vv; Ww; Xx; ? Left | Right; Ee
            different-choice

            Nor is that line called gone where the passage is too short
            Aa; Bb; Cc; Dd; Ee
            ....
            Aa; ? Left | Right; Ee
            different-choice

            Of equal rewordings, the first
            Aa; ? Go | Stay; Bb; Cc; Dd; The bell rings twice
            .0...
            Aa; ? Go | Stay; Bb; The bell rings once; Vv; Ww; The bell rings thrice; Xx; The bell rings on
            APPROXIMATE The bell rings once, Vv, Ww, The bell rings thrice, Xx, The bell rings on

            A like line that the player had already read is not the saved one
            Mei nods slowly; Mei nods; Dawn
            .
            Mei nods slowly; Jo waves; Dawn
            APPROXIMATE Jo waves, Dawn

            With the lines before it gone too, the first one after the choice
            Aa; ? Go | Stay; Bb; Cc; Dd
            .0.
            Aa; ? Go | Stay; Dd; Ee
            APPROXIMATE Dd, Ee

            The line before it is gone, and the one before that shows the place
            Aa; Bb; Cc; Dd; Ee
            ...
            Vv; Aa; Ww; Xx; Bb; Ee
            APPROXIMATE Ee
            """;

    private static final String OPTIONS = """
            Values tell options with one text apart
            Hi; ?c Tea$black > a | Tea$green > b; :a; Sip; Bitter; end; :b; Sip; Mild
            .1
            Hi; ?c Tea$green > b | Tea$black > a; :a; Sip; Bitter; end; :b; Sip; Mild
            EXACT Sip, Mild

            Text and value make sure of an option that has moved, whatever follows
            Hi; ?c Tea$1 > a | Milk$2 > b; :a; Bitter; end; :b; Mild; ?d Up | Down
            .1.
            Hi; ?c Milk$2 > b | Tea$1 > a; :a; Bitter; end; :b; Sweet; ?d Up | Down
            EXACT [Up, Down]

            So does the text alone, in a menu with an ID
            Hi; ?c Tea > a | Milk > b; :a; Bitter; end; :b; Mild; ?d Up | Down
            .1.
            Hi; ?c Milk > b | Tea > a; :a; Bitter; end; :b; Sweet; ?d Up | Down
            EXACT [Up, Down]

            And the text with another value
            Hi; ?c Tea$1 > a | Milk$2 > b; :a; Bitter; end; :b; Mild; ?d Up | Down
            .1.
            Hi; ?c Milk$3 > b | Tea$1 > a; :a; Bitter; end; :b; Sweet; ?d Up | Down
            EXACT [Up, Down]

            What follows tells options with one text apart
            Hi; ? Go > a | Go > b; :a; Cellar steps; end; :b; Attic ladder
            .1
            Hi; ? Go > b | Go > a; :a; Cellar steps; end; :b; Attic ladder
            EXACT Attic ladder

            The second line does if the first is the same
            Hi; ? Go > a | Go > b; :a; Dark; Cellar; ? Up | Down; :b; Dark; Attic; ? In | Out
            .1..
            Hi; ? Go > b | Go > a; :a; Dark; Cellar; ? Up | Down; :b; Dark; Attic; ? In | Out
            EXACT [In, Out]

            A line that comes at once beats the same one later
            Hi; ? Go > a | Go > b; :a; Cellar; Dark; Wrong; end; :b; Dark
            .1
            Hi; ? Go > b | Go > a; :a; Cellar; Dark; Wrong; end; :b; Dark
            EXACT Dark

            Options that nothing tells apart go by their order
            Hi; ? Go | Go; Out
            .1
            Well; Hi; ? Go | Go; Out
            EXACT Out

            An option that has gained such a twin is not guessed
            Hi; ? Go | Stay; Out
            .0
            Hi; ? Go | Go | Stay; Out
            missing-arm

            An option's ID may be used at any choice, so it is not enough
            :a; Ring; ? Propose=yes | Wait; Joy
            .0
            :b; Knife; ? Kneel=yes | Run; Joy
            different-choice

            Nor is the ID in the same place
            :a; Ring; ? Propose=yes | Wait; Joy
            .0
            :a; Knife; ? Kneel=yes | Run; Joy
            different-choice

            Text, position and the lines before are sure, whatever follows
            Hi; Which way; ? Left | Right; Moths; ?d Up | Down
            ..1.
            Hi; Hm; Which way; ? Left | Right; Dust; ?d Up | Down
            EXACT [Up, Down]

            They are without its position too
            Hi; Which way; ? Left | Right; Moths; ?d Up | Down
            ..1.
            Hi; Which way; ? Right | Left; Dust; ?d Up | Down
            EXACT [Up, Down]

            Without the lines before, the option is a guess
            Hi; Which way; ? Left | Right; Moths; ?d Up | Down
            ..1.
            Dawn; Choose; ? Left | Right; Dust; ?d Up | Down
            APPROXIMATE [Up, Down]

            Its text and its place alone are not enough
            Which way; ? Left | Right; Moths; Webs; ?d Up | Down
            .1..
            Choose; ? Wrong | Right | Back; Dust; Ash; ?d Up | Down
            different-choice

            But they are if the second line after it is still there
            Which way; ? Left | Right; Moths; Webs; ?d Up | Down
            .1..
            Choose; ? Wrong | Right; Dust; Webs; ?d Up | Down
            APPROXIMATE [Up, Down]

            An option that only repeats itself has moved
            Hi; ? Open the door > a | Leave > b; :a; ^Open the door; end; :b; ^Leave
            .0
            Hi; ? Leave > b | Open the door > a; :a; ^Open the door; end; :b; ^Leave
            EXACT Open the door

            It is reworded
            Hi; ? Open the door > a | Leave > b; :a; ^Open the door; end; :b; ^Leave
            .0
            Hi; ? Push hard > a | Leave > b; :a; ^Push hard; end; :b; ^Leave
            APPROXIMATE Push hard

            It is replaced by one that says something else
            Hi; ? Open the door > a | Leave > b; :a; ^Open the door; end; :b; ^Leave
            .0
            Hi; ? Sing > a | Leave > b; :a; ^Nobody claps; end; :b; ^Leave
            missing-arm

            Two new ones repeat themselves, and neither is like it
            Hi; ? Open the door > a | Leave > b; :a; ^Open the door; end; :b; ^Leave
            .0
            Hi; ? Sing > a | Dance > b; :a; ^Sing; end; :b; ^Dance
            missing-arm

            It repeats itself and says more, and only the repeated words are reworded
            Hi; ? Open the door > a | Leave > b; :a; ^Open the door and cough; end; :b; ^Leave
            .0
            Hi; ? Leave > b | Push it wide > a; :a; ^Push it wide and cough; end; :b; ^Leave
            APPROXIMATE Push it wide and cough

            A new option has its text, and it has another
            Hi; ? Go > a | Stay > b; :a; ^Cellar steps creak; end; :b; Dusk
            .0
            Hi; ? Descend > a | Stay > b | Go > c; :a; ^Cellar steps creak; end; :b; Dusk; end; :c; ^Away
            APPROXIMATE Cellar steps creak

            Two labels are swapped, and the option's own lines decide
            Hi; ? Lie > a | Confess > b; :a; ^Never saw him; end; :b; ^It was me
            .0
            Hi; ? Confess > a | Lie > b; :a; ^Never saw him; end; :b; ^It was me
            APPROXIMATE Never saw him

            It now has a sibling's text, and the sibling a new one
            Hi; ? Lie > a | Confess > b; :a; ^Never saw him; end; :b; ^It was me
            .0
            Hi; ? Confess > a | Weep > b; :a; ^Never saw him; end; :b; ^It was me
            APPROXIMATE Never saw him

            A like option in another part of the story is another option
            -> a; :a; Hi; ? Open the door | Wait; Hall; end; :b; Hi; ? Open the box | Run; Hall
            .0
            -> b; :a; Hi; ? Open the door | Wait; Hall; end; :b; Hi; ? Open the box | Run; Hall
            different-choice

            It has lost its own line, and no label is left
            Hi; ? Knock > a | Leave > b; :a; ^You rap twice; The door opens; end; :b; Gone
            .0.
            Hi; ? Ring > a | Go > b; :a; The door opens; end; :b; Gone
            missing-arm

            It has lost its own line and moved, and every sibling is accounted for
            Hi; ? Knock > a | Leave > b; :a; ^You rap twice; The door opens; end; :b; Gone
            .0.
            Hi; ? Leave > b | Ring > a; :a; The door opens; end; :b; Gone
            APPROXIMATE The door opens

            It has moved, and they are not
            Hi; ? Knock > a | Leave > b; :a; ^You rap twice; The door opens; end; :b; Gone
            .0.
            Hi; ? Go > b | Ring > a; :a; The door opens; end; :b; Gone
            missing-arm

            A replacement says something of its own before it rejoins the story
            Hi; ? Knock > a | Leave > b; :a; ^You rap twice; The door opens; end; :b; Gone
            .0.
            Hi; ? Kick > a | Leave > b; :a; ^Wood splinters; The door opens; end; :b; Gone
            missing-arm

            An option's own line that only matches one outside the old option is no evidence
            Hi; ? Knock > a | Leave > b; :a; The door opens; end; :b; Gone
            .0
            Hi; ? Kick > a | Leave > b; :a; ^The door opens; end; :b; Gone
            missing-arm

            It is reworded, and leads straight to the same menu
            Hi; ? Left > l | Right > r; :l; ? Up | Down; :r; ? In | Out
            .1
            Hi; ? Starboard > r | Port > l; :l; ? Up | Down; :r; ? In | Out
            APPROXIMATE [In, Out]

            It is reworded, and leads straight to the menu with the same ID
            Hi; ? Left > l | Right > r; :l; ?low In | Out; :r; ?high In | Out; Roof
            .10
            Hi; ? Starboard > r | Port > l; :l; ?low In | Out; :r; ?high In | Out; Roof
            APPROXIMATE Roof

            Of two that lead alike, the one that reads alike
            Hi; ? Open the red door > a | Wait > w; :a; Hall; end; :w; Dusk
            .0
            Hi; ? Sing > b | Wait > w | Open the blue door > a; :a; Hall; end; :w; Dusk; end; :b; Hall; Wrong
            APPROXIMATE Hall

            A pause has become a decision, which is the player's to make
            Hm; ? Walk on; Road
            .0
            Hm; ? Stay > s | Walk on now; Road; end; :s; Dusk
            different-choice

            A pause has become a decision, and leading alike is not enough
            Hm; ? Walk on; Road
            .0
            Hm; ? Stay > s | Steal; Road; end; :s; Dusk
            different-choice
            """;

    private static final String MENUS = """
            A menu with nothing before it has gained an option
            ? Aa | Bb
            -
            ? Aa | Bb | Cc
            EXACT [Aa, Bb, Cc]

            It has lost one
            ? Aa | Bb | Cc
            -
            ? Aa | Bb
            EXACT [Aa, Bb]

            It has gained a prompt
            ? Aa | Bb
            -
            Choose; ? Aa | Bb
            EXACT [Aa, Bb]

            Its prompt is the same, and no option is
            Choose; ? Aa | Bb
            .
            Choose; ? Xx | Yy | Zz
            APPROXIMATE [Xx, Yy, Zz]

            Its prompt is the same, and it is no decision any more
            Choose; ? Aa | Bb
            .
            Choose; ? Xx
            different-choice

            Only one of its options is left
            Choose; ? Aa | Bb | Cc | Dd
            .
            Well; ? Aa
            different-choice

            Only its place and its size are the same
            Choose; ? Aa | Bb
            .
            Well; ? Xx | Yy
            different-choice

            Only its place is
            Choose; ? Aa | Bb
            .
            Well; ? Xx | Yy | Zz
            different-choice

            Another part of the story offers all the same
            -> a; :a; Choose; ? Aa | Bb; :b; Well; ? Aa | Bb
            .
            -> b; :a; Choose; ? Aa | Bb; :b; Well; ? Aa | Bb
            different-choice

            It offers most of the same
            -> a; :a; Choose; ? Aa | Bb | Cc; :b; Well; ? Aa | Bb
            .
            -> b; :a; Choose; ? Aa | Bb | Cc; :b; Well; ? Aa | Bb
            different-choice

            It offers most of the same, after the same prompt
            -> a; :a; Choose; ? Aa | Bb | Cc; :b; Choose; ? Aa | Bb
            .
            -> b; :a; Choose; ? Aa | Bb | Cc; :b; Choose; ? Aa | Bb
            different-choice

            A choice is taken out, and the next offers the same
            A guard blocks the gate; ? Fight | Flee; Dragons land; ? Fight | Flee; Dawn
            .0.
            Dragons land; ? Fight | Flee; Dawn; ? Fight | Flee
            different-choice

            The story ends just where the menu was
            One; Two; ? Aa | Bb
            ..
            One; Two
            too-few-steps

            It ends later
            One; Two; ? Aa | Bb
            ..
            One; Two; Three
            different-choice
            """;

    private static final String TRANSLATIONS = """
            New lines that push an earlier one into the saved line's place are no translation
            Aa; Bb; Cc; Dd; Ee
            ...
            Vv; Ww; Xx; Aa; Bb; Ee
            APPROXIMATE Ee

            Other words in a story whose engine cannot list its texts are no proof of a translation
            Hello; Which way; ? Left > l | Right > r; :l; Cellar; end; :r; Attic
            ..1
            Hallo; Wohin; ? Links > l | Rechts > r; :l; Keller; end; :r; Dachboden
            different-choice
            """;

    static Stream<Arguments> cases() {
        return Stream.of(LINES, OPTIONS, MENUS, TRANSLATIONS)
                .flatMap(Pattern.compile("\n\n")::splitAsStream)
                .map(lines -> Arguments.of(lines.lines().toArray()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void evidenceDecides(String name, String before, String moves, String after, String outcome) throws IOException {
        Kagari kagari = launch(NOVEL.carries(false).autosave(Pipe.manual(Pipe.singleSlot(A))));
        play(kagari.start(new Toy(before)), moves.replace("-", "")).save(Slot.quick());
        StoryGame game = kagari.start(new Toy(after));

        LoadResult result = game.load(Slot.quick());

        assertThat(
                        result instanceof LoadResult.Loaded loaded
                                ? loaded.landing() + " " + String.join(", ", readOn(game))
                                : ((LoadResult.Diverged) result).divergence().cause())
                .as("%s", result instanceof LoadResult.Loaded loaded ? loaded.inferences() : result)
                .isEqualTo(outcome);
    }

    private static List<String> readOn(StoryGame game) {
        var read = new ArrayList<>(List.of(show(game.position())));
        try {
            while (game.position() instanceof Position.Line && !(game.next() instanceof Position.End)) {
                read.add(show(game.position()));
            }
        } catch (StoryException e) {
            read.add("<error>");
        }
        return read;
    }
}
