package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.CallResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every block of Java in the docs is part of a program that the tests run. */
class DocsTest {
    /** The blocks of one language, in the pages whose names end so. */
    static List<String> blocks(String language, String ending) throws IOException {
        Pattern block = Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL);
        var blocks = new ArrayList<String>();
        try (Stream<Path> docs = Files.list(Project.ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(docs, Stream.of(Project.ROOT.resolve("README.md")))
                    // .ci/tutorials runs those.
                    .filter(file -> !file.getFileName().toString().startsWith("tutorial-"))
                    .filter(file -> file.toString().endsWith(ending))
                    .toList()) {
                block.matcher(Files.readString(page)).results().forEach(found -> blocks.add(found.group(1)));
            }
        }
        assertThat(blocks).isNotEmpty();
        return blocks;
    }

    @Test
    void everyBlockOfJavaIsRun() throws IOException {
        var tested = new StringBuilder();
        for (String folder : List.of(
                "examples",
                "testing/acceptance/src/test",
                "kagari-integrations/jackson/src/test",
                "kagari-web/src/test")) {
            try (Stream<Path> files = Files.walk(Project.ROOT.resolve(folder))) {
                for (Path source :
                        files.filter(file -> file.toString().endsWith(".java")).toList()) {
                    tested.append(squeezed(Files.readString(source)));
                }
            }
        }
        assertThat(blocks("java", ".md")).allMatch(block -> tested.indexOf(squeezed(block)) >= 0);
    }

    @Test
    void scriptOfTheLanguageReferencePlays(@TempDir Path folder) throws IOException {
        Matcher block = Pattern.compile("```rust\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Project.ROOT.resolve("docs/script.md")));
        assertThat(block.find()).isTrue();
        try (Kagari kagari = Games.inMemory()) {
            StoryGame game = kagari.start(
                    kagari.readStory(Files.writeString(folder.resolve("page.kagari"), block.group(1))),
                    Start.seeded(1).at(null, Value.of(true)));
            game.next();
            assertThat(show(game.answer("Ann"))).isEqualTo("One jar or two, Ann?");
            assertThat(((Position.Choice) game.next()).options().get(0).id())
                    .isEqualTo("crate::shop::Counter/order/crate::shop::Order::Honey");
            game.choose(0);
            Games.readOn(game);
            assertThat(kagari.meta().seen()).containsExactly("honey");
        }
        assertThat(block.find()).as("a block that nothing runs").isFalse();
    }

    @Test
    void guideWorks(@TempDir Path folder) throws IOException {
        var shown = new ArrayList<String>();
        Consumer<String> tell = shown::add;
        Path file = Project.story("market");

        Kagari kagari = Kagari.builder()
                .data(folder)
                .player("Zoë")
                .manualSlots(20)
                .onWarning(warning -> warning.forPlayer().ifPresent(tell))
                .open();

        Start start = Start.random()
                .withVariable("name", Value.of("Zoë"))
                .withFunction("price", arguments -> Value.of(4))
                .withFunction("chime", arguments -> Value.NULL);
        StoryGame game = kagari.start(kagari.readStory(file), start);
        game.set("gold", Value.of(50));
        CallResult paid = game.call("pay", Value.of(3));
        game.jump("inn", Value.of(12));
        game.switchFlow("wireless", "radio");

        game.save(Slot.manual(0));
        LoadResult result = game.load(Slot.manual(0), offer -> offer.changed().isEmpty());
        if (result instanceof LoadResult.Loaded loaded) {
            loaded.forPlayer().ifPresent(tell);
        } else if (result instanceof LoadResult.Diverged diverged) {
            tell.accept(diverged.divergence().forPlayer());
        }

        int[] pixels = new int[1280 * 720];
        game.takeThumbnails(() -> Thumbnail.ofPixels(1280, 720, pixels));

        Start withCredits = Start.random()
                .withExitHandler("credits", ended -> tell.accept("Thank you for playing."))
                .onExit("credits");

        assertThat(withCredits.exitHandler()).isEqualTo("credits");
        assertThat(paid.value()).isEqualTo(Value.of(47));
        assertThat(show(Games.loaded(result).position())).isEqualTo("Static.");
        assertThat(shown).isEmpty();
        kagari.close();
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages;
        try (Stream<Path> files = Stream.of(
                        "",
                        "docs",
                        "examples/libgdx",
                        "examples/plugin",
                        "examples/module",
                        "examples/state",
                        "examples/dungeon")
                .flatMap(folder ->
                        Stream.of(Project.ROOT.resolve(folder).toFile().listFiles()))
                .map(File::toPath)) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }
        for (Path page : pages) {
            for (MatchResult link : Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("%s in %s", link.group(), page).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readAllLines(target).stream()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.toLowerCase(Locale.ROOT)
                                            .replaceAll("[^a-z0-9 -]", "")
                                            .strip()
                                            .replace(' ', '-')))
                            .as("%s in %s", link.group(), page)
                            .contains(link.group(2));
                }
            }
        }
    }

    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }
}
