package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.take;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The corpus's small patches, each of which stands for a kind that real stories have. */
class SmallPatchesTest {
    @TestFactory
    Stream<DynamicTest> eachLandsWhereItShould() throws IOException {
        try (Stream<Path> folders = Files.list(Corpus.file("cases"))) {
            return folders.filter(Files::isDirectory).sorted().toList().stream()
                    .map(folder -> DynamicTest.dynamicTest(folder.getFileName().toString(), () -> check(folder)));
        }
    }

    private static void check(Path folder) throws IOException {
        Node test = Node.read(folder.resolve("case.json"));
        try (Kagari kagari = Games.inMemory()) {
            StoryGame old =
                    kagari.start(kagari.readStory(folder.resolve("old.ink.json")), Start.seeded(test.number("seed")));
            take(old, texts(test, "choices").toArray(String[]::new));
            String line = test.text("saveAt", "line");
            while (old.position() instanceof Position.Line shown
                    && (line == null || !shown.text().contains(line))) {
                old.next();
            }
            old.save(Slot.quick());
            StoryGame game = kagari.start(kagari.readStory(folder.resolve("new.ink.json")), Start.seeded(99));
            LoadResult result = game.load(Slot.quick());

            Node right = test.get("right");
            if (right.is("refused")) {
                assertThat(result).isEqualTo(new LoadResult.Diverged(new Divergence.OtherStory("old")));
                return;
            }
            assertThat(show(loaded(result).position())).isIn(texts(right, "at"));
            if (right.has("vars")) {
                assertThat(game.variables()).containsAllEntriesOf(right.variables("vars"));
            }
            texts(right, "unchanged")
                    .forEach(name -> assertThat(game.variables())
                            .containsEntry(name, old.variables().get(name)));
            if (right.has("ahead")) {
                game.choose(0);
                assertThat(Games.readOn(game)).containsAll(texts(right, "ahead"));
            }
        }
    }

    private static List<String> texts(Node node, String name) {
        return node.has(name) ? node.list(name).stream().map(Node::text).toList() : List.of();
    }

    private static String show(Position position) {
        return position instanceof Position.Choice choice
                ? choice.options().stream().map(Option::text).collect(joining(" | ", "{", "}"))
                : position instanceof Position.End ? "<END>" : Games.show(position);
    }
}
