package dev.kagari.engines.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.kagari.api.Option;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StreamedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    private static final String ROLLS = "for _ in 0..5 { let a = rng_choose::<Int<1, 1000>>(); s!(\"{a}\"); }";

    @TempDir
    Path folder;

    private Story story(String body) throws IOException {
        return Scripts.compile(folder, Scripts.scene(body));
    }

    @Test
    void optionsHaveStableIdsWhereTheyNameAVariant() throws IOException {
        Run run = Scripts.start(
                story(
                        "a::f(); @@ mod a { enum E { X, Y, Z } fn f() { choice!(id = \"c\", \"A\" => E::Y, \"B\" if false => { f(); E::X }, \"C\" => if true { E::X } else { E::Y }, \"D\" => { let a = 1; K }); } const K: E = E::Z; fn g() { } }"),
                1);
        assertThat(((Step.Choice) run.advance()).options())
                .extracting(Option::id, Option::stable)
                .containsExactly(
                        tuple("crate::a::f/c/crate::a::E::Y", true),
                        tuple("crate::a::f/c/#2", false),
                        tuple("crate::a::f/c/crate::a::E::Z", true));
    }

    @Test
    void drawsAreAsSpecified() throws IOException {
        // Worked out apart from this code, from the description in docs/script.md.
        assertThat(Scripts.transcript(Scripts.start(story(ROLLS), 42))).isEqualTo("380 / 767 / 358 / 222 / 168");
    }

    @Test
    void drawAddedElsewhereOrOfAnotherTypeChangesNoOther() throws IOException {
        Story patched = story("rng_choose::<bool>(); f(); " + ROLLS + "@@ fn f() { rng_choose::<Int<1, 1000>>(); }");
        assertThat(Scripts.transcript(Scripts.start(patched, 7)))
                .isEqualTo(Scripts.transcript(Scripts.start(story(ROLLS), 7)))
                .isNotEqualTo(Scripts.transcript(Scripts.start(story(ROLLS), 8)));
    }

    @Test
    void recordedKeyDecidesAStream() throws IOException {
        Story story = story(ROLLS);
        Run first = Scripts.start(story, 7);
        String rolls = Scripts.transcript(first);
        assertThat(Scripts.transcript(story.start(
                        new Opening(8, "crate::Main", List.of(), Map.of(), ((StreamedRun) first).streams()),
                        Scripts.SILENT)))
                .isEqualTo(rolls);
    }

    @Test
    void drawsAreUniform() throws IOException {
        Run run = Scripts.start(
                story("for _ in 0..9000 { let e = rng_choose::<E>(); s!(\"{e}\"); } @@ enum E { A, B, C }"), 1);
        Map<String, Long> counts = Stream.of(Scripts.transcript(run).split(" / "))
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        assertThat(counts.values()).hasSize(3).allMatch(count -> Math.abs(count - 3000) < 150);
    }

    @Test
    void entryArgumentsAreTypedAndStaySo() throws IOException {
        String source =
                "enum E { A, B } #[entry] fn Main(a: str, b: bool, c: Int<0, 9>, d: E, e: Rat, f: Decimal) { s!(\"{a} {b} {c} {d} {e} {f}\"); }";
        Story story = Scripts.compile(folder, source);
        List<Value> typed = Stream.of("007", "true", "9", "E::B", "2/4", "1.50")
                .map(story::parseArgument)
                .toList();
        Opening opening = story.resolve(new Opening(1, null, typed, Map.of(), Map.of()));
        assertThat(Scripts.transcript(story.start(opening, Scripts.SILENT))).isEqualTo("007 true 9 B 1/2 1.50");

        for (String[] change : new String[][] {
            {"a: str", "a: i64"},
            {"<0, 9>", "<0, 8>"},
            {"d: E", "d: str"},
            {"A, B", "A"},
            {"f: Decimal", "f: Decimal, g: bool"}
        }) {
            Story patched = Scripts.compile(folder, source.replace(change[0], change[1]));
            assertThat(catchThrowableOfType(StoryException.class, () -> patched.start(opening, Scripts.SILENT))
                            .kind())
                    .isEqualTo(StoryException.Kind.ARGUMENTS);
        }
    }

    @Test
    void hostCanSetCallAndJump() throws IOException {
        Run run = Scripts.start(
                story(
                        "s!(\"a\"); s!(\"{T}\"); @@ static mut T: Int<0, 9> = 0; fn less(n: i64) -> i64 { T -= n; T } fn Far(who: str) { s!(who); }"),
                1);
        run.advance();
        run.perform(new Command.SetVariable("crate::T", Value.of(50)));
        assertThat(run.perform(new Command.Call("crate::less", List.of(Value.of(2))))
                        .value())
                .isEqualTo(Value.of(7));
        assertThat(((Step.Line) run.advance()).text()).isEqualTo("7");
        run.perform(new Command.Jump("crate::Far", List.of(Value.of("Ann"))));
        assertThat(Scripts.transcript(run)).isEqualTo("Ann");
        assertThatThrownBy(() -> run.perform(new Command.SetVariable("crate::T", Value.of(true))))
                .hasMessageContaining("Int<0, 9>");
    }

    @Test
    void rendersBuildTheScreenAndAKeyframeStartsAfresh() throws IOException {
        Run run = Scripts.start(story("""
                s!(render = room, "a"); s!(render = enter, "b"); s!(render = swap, "c"); s!(render = room, "d"); @@
                const fn room(old: Screen) -> Screen { Screen::new().background("room.png").music("hum.ogg") }
                const fn enter(s: Screen) -> Screen { s.show("a", "a.png").show("b", "b.png") }
                const fn swap(s: Screen) -> Screen { s.hide("a").music("") }"""), 1);
        IntStream.range(0, 3).forEach(step -> run.advance());
        assertThat(run.screen()).isEqualTo(new Screen("room.png", null, Map.of("b", "b.png")));
        run.advance();
        assertThat(run.screen()).isEqualTo(new Screen("room.png", "hum.ogg", Map.of()));
    }

    @Test
    void snapshotOfAnotherCompilationIsRefused() throws IOException {
        Run run = Scripts.start(story("s!(\"a\");"), 1);
        run.advance();
        byte[] bytes = ((RestorableRun) run).snapshot().orElseThrow().bytes();
        Story other = story("let a = 1; s!(\"a\");");
        assertThatThrownBy(() -> ((RestorableStory) other).restore(() -> bytes, Scripts.SILENT))
                .isInstanceOf(StoryException.class);
    }
}
