package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.readOn;
import static dev.kagari.acceptance.Games.show;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Site;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where blade-ink, left to itself, would work out or print something else than inkle's runtime. */
class InkRuntimeTest {
    private Kagari kagari;
    private Story story;

    @BeforeEach
    void open() throws IOException {
        kagari = Games.inMemory();
        story = kagari.readStory(Project.story("runtime"));
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame start(String knot, Value... arguments) {
        return kagari.start(story, Start.seeded(1).at(knot, arguments));
    }

    @Test
    void floatMakesARealAndIntegersRoundTowardsZero() {
        assertThat(readOn(start("casts"))).containsExactly("3.5 3 0.25 -3 -2 true 0.5");
    }

    @Test
    void realIsPrintedWithItsFewestDigits() {
        assertThat(show(start("reals").position()))
                .isEqualTo("10 10000000 0.33333334 0.3 0.0001 1E-07 1E+21 0 Infinity");
    }

    @Test
    void realHasTheSameTextInStringsAndTags() {
        var line = (Position.Line) start("reals").next();
        assertThat(line.text()).isEqualTo("$10 10p true true true <10>");
        assertThat(line.tags()).containsExactly("paid: 10");
    }

    @Test
    void printingInsideASumLeavesItsOperandsAlone() {
        assertThat(readOn(start("reals"))).endsWith("10!4");
    }

    @Test
    void listsAreNegatedComparedAndOrdered() {
        assertThat(readOn(start("lists"))).containsExactly("0 1 true false", "gold, yew / gold / tin");
    }

    @Test
    void emptyingAListInOneGameLeavesAnotherGameAlone() {
        StoryGame first = start("emptied", Value.of(true));
        readOn(first);
        readOn(start("emptied", Value.of(false)));
        assertThat(readOn(take(first, "Look"))).containsExactly("tin, iron, gold");
    }

    @Test
    void optionsTagsKeepTheirOrderAndGiveItsId() throws IOException {
        StoryGame game = start("tagged");
        game.save(Slot.quick());
        loaded(game.load(Slot.quick()));
        List<Option> options = ((Position.Choice) game.position()).options();
        assertThat(options.get(0).id()).isEqualTo("pay_Ada");
        assertThat(options.get(0).tags()).containsExactly("id: pay_Ada", "cost: 5 of many coins");
        assertThat(((Position.Line) game.choose(0)).tags()).containsExactly("by Ada today");
    }

    @Test
    void onlyAsciiWhiteSpaceIsTrimmed() {
        StoryGame game = start("indented");
        assertThat(readOn(game)).containsExactly("\u3000An indent.\u2003");
        assertThat(readOn(take(game, "\u3000Bow\u3000"))).containsExactly("\u3000You bow.");
    }

    @Test
    void labelHoldsNoStringsOfConditionsOrEarlierLogic() {
        assertThat(((OutlinedStory) story).sites())
                .filteredOn(site -> site.place().equals("labelled") && site.kind() == Site.Kind.CHOICE)
                .extracting(Site::text)
                .containsExactly("Hand over the ore / Sell it / Ask about the map / Wait");
        assertThat(((OutlinedStory) story).outline().options())
                .filteredOn(option -> option.place().equals("labelled"))
                .extracting(Outline.Arm::text)
                .containsExactlyInAnyOrder("Hand over the ore", "Sell it", null, "Wait");
    }

    @Test
    void notANumberOutlivesASave() throws IOException {
        StoryGame game = start("undefined");
        game.save(Slot.quick());
        loaded(game.load(Slot.quick()));
        assertThat(readOn(take(game, "Look"))).containsExactly("NaN");
    }
}
