package dev.kagari.core.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.LoadResult.Landing;
import dev.kagari.api.Migrations;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the host's results and commands, and the story's draws, come to on a patched story. */
class PatchedInputsTest extends Rig {
    private final AtomicInteger calls = new AtomicInteger();
    private final Start hosted = Start.seeded(1)
            .withFunction("f", none -> Value.of(10L * calls.incrementAndGet()))
            .withFunction("g", none -> Value.of(1000L * calls.incrementAndGet()));
    private final Kagari kagari = launchWithoutCarrying();

    private LoadResult.Loaded load(String story, Start start) throws IOException {
        LoadResult result = kagari.start(new Toy(story), start).load(Slot.quick());
        assertThat(result).isInstanceOf(LoadResult.Loaded.class);
        return (LoadResult.Loaded) result;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '!', textBlock = """
            two calls swapped        ! x += f(); y += g(); Hi; ? A | B; Bye ! y += g(); x += f(); Hi; ? A | B; Bye ! EXACT !
            a call moved later       ! y += g(); x += f(); Hi; ? A | B; Bye ! Hi; ? A | B; x += f(); Bye           ! APPROXIMATE !
            a call moved earlier     ! Hi; ? A | B; y += g(); x += f(); Bye ! x += f(); Hi; ? A | B; Bye           ! APPROXIMATE !
            a look ahead at a call   ! Hi; ? A | B; x += f(); x += f(); Bye ! Hi; ? B | A; x += f(); x += f(); Bye ! EXACT !
            a new call of the game's ! x += 5; Hi; ? A | B; Bye             ! x += 4; x += f?; Hi; ? A | B; Bye    ! APPROXIMATE !
            one that it never had    ! x += 5; Hi; ? A | B; Bye             ! x += 4; x += h?; Hi; ? A | B; Bye    ! EXACT !
            a stand-in that was used ! x += h?; Hi; ? A | B; Bye            ! x += h?; Ho; Hi; ? A | B; Bye        ! EXACT !
            two like draws           ! x += @r1.a; y += @r1.a; Hi; ? A | B; Bye ! x += @r1.a; y += @r1.a; Ho; Hi; ? A | B; Bye ! EXACT !
            a new draw before one    ! x += @r1.a; Hi; ? A | B; Bye         ! y += @r2.a; x += @r1.a; Hi; ? A | B; Bye ! EXACT !
            a like one elsewhere     ! :p; x += @r1.a; Hi; ? A | B; Bye     ! y += @r1.a; :p; x += @r1.a; Hi; ? A | B; Bye ! EXACT !
            a draw moved later       ! x += @r1.a; Hi; ? A | B; Bye         ! Hi; ? A | B; x += @r1.a; Bye         ! EXACT !
            a draw moved earlier     ! Hi; ? A | B; x += @r1.a; Bye         ! x += @r1.a; Hi; ? A | B; Bye         ! APPROXIMATE ! x
            a pause gone before one  ! Hi; ? A; x += @r1.a; Bye             ! Hi; x += @r1.a; Bye                  ! APPROXIMATE !
            a draw's place renamed   ! :p; x += @r1.a; Hi; ? A | B; Bye     ! :q; x += @r1.a; Hi; ? A | B; Bye     ! EXACT !
            a draw rewritten         ! x += @r1.a; Hi; ? A | B; Bye         ! x += @r1.b; Hi; ? A | B; Bye         ! EXACT !
            and its place renamed    ! :p; x += @r1.a; Hi; ? A | B; Bye     ! :q; x += @r1.b; Hi; ? A | B; Bye     ! EXACT !
            one rewritten as two     ! x += @r1.a; Hi; ? A | B; Bye         ! x += @r1.b; y += @r1.c; Hi; ? A | B; Bye ! APPROXIMATE !
            and one of another kind  ! x += @r1.a; Hi; ? A | B; Bye         ! x += @r1.b; y += @s1.c; Hi; ? A | B; Bye ! EXACT !
            rewritten and moved      ! :p; x += @r1.a; :q; Hi; ? A | B; Bye ! :p; :q; x += @r1.b; Hi; ? A | B; Bye ! APPROXIMATE ! x
            replaced by another kind ! :p; x += @r1.a; :q; Hi; ? A | B; Bye ! :p; :q; x += @s1.b; Hi; ? A | B; Bye ! EXACT ! x
            """)
    void resultsAndDrawsAreFoundAgainOrTheLoadSaysSo(
            String name, String before, String after, Landing landing, String changed) throws IOException {
        play(kagari.start(new Toy(before), hosted), ".0").save(Slot.quick());

        LoadResult.Loaded loaded = load(after, hosted);

        assertThat(loaded.landing()).as("%s", loaded).isEqualTo(landing);
        assertThat(loaded.changed()).isEqualTo(Stream.ofNullable(changed).toList());
    }

    @Test
    void savedResultOutlivesTheGamesFunction() throws IOException {
        play(kagari.start(new Toy("x += f?; Hi; ? A | B; Bye"), hosted), ".0").save(Slot.quick());
        LoadResult.Loaded loaded = load("Hi; ? A | B; x += f?; Bye", Start.seeded(1));
        assertThat(loaded.changed()).isEmpty();
        assertThat(loaded.inferences()).singleElement().asString().contains("calls f at another point");
    }

    @Test
    void renamesReachStartingVariablesAndCommands() throws IOException {
        StoryGame game = kagari.start(
                new Toy("gold += 0; luck += 0; One; end; :shop; {gold} and {luck}"),
                Start.seeded(1).withVariable("gold", Value.of(3)));
        game.set("luck", Value.of(7));
        game.jump("shop");
        game.save(Slot.quick());
        Migrations renames =
                Migrations.NONE.rename("gold", "coins").rename("luck", "fate").rename("shop", "market");

        LoadResult.Loaded loaded = load(
                "coins += 0; fate += 0; One; end; :market; {coins} and {fate}",
                Start.seeded(1).withMigrations(renames));

        assertThat(List.of(loaded.landing(), show(loaded.position()))).containsExactly(Landing.EXACT, "3 and 7");
    }

    @Test
    void settingAVariableThatIsGoneIsPassedOverAndNamed() throws IOException {
        StoryGame game = play(kagari.start(new Toy("x += 0; Tick; Tock; Tick; Dawn")), ".");
        game.set("x", Value.of(1));
        play(game, ".").save(Slot.quick());

        StoryGame patched = kagari.start(new Toy("Tick; Tock; Tick; Dawn"));

        assertThat(((LoadResult.Loaded) patched.load(Slot.quick())).inferences())
                .containsExactly("The game had set the variable x, which is gone.");
        assertThat(show(patched.next())).isEqualTo("Dawn");
    }

    @Test
    void commandGivenAtAChoiceThatIsGoneStillApplies() throws IOException {
        StoryGame game = play(kagari.start(new Toy("x += 0; Hi; ?c A | B; Bye {x}")), ".");
        game.set("x", Value.of(4));
        play(game, "0").save(Slot.quick());

        StoryGame patched = kagari.start(
                new Toy("x += 0; Hi; ?d C | D; Bye {x}"),
                Start.seeded(1).withMigrations(Migrations.NONE.remove("c").takeByDefault("C")));

        assertThat(patched.load(Slot.quick())).isInstanceOf(LoadResult.Loaded.class);
        assertThat(show(patched.position())).isEqualTo("Bye 4");
    }

    @Test
    void variableThatOnlyChangesALineLaterIsNotCalledChanged() throws IOException {
        kagari.start(new Toy("x += 1; y += 1; Hi; ? A | B")).save(Slot.quick());
        assertThat(load("y += 2; Hi; Well; x += 1; ? A | B", Start.seeded(1)).changed())
                .containsExactly("y");
    }
}
