package dev.kagari.core.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random play of random stories, with the host joining in. */
class ReplayPropertyTest extends Rig {
    private static final int SCENES = 6;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("kagari.seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void loadAndRewindGiveWhatLivePlayDid(int seed) throws IOException {
        var random = new Random(seed);
        String source = story(random);
        var story = new Toy(source, seed % 4 != 0);
        var calls = new AtomicInteger();
        Start start = Start.seeded(seed).withFunction("host", none -> Value.of(calls.incrementAndGet()));
        Kagari kagari = launch();
        StoryGame game = kagari.start(story, start);
        StoryGame same = kagari.start(story, start);
        StoryGame patched = kagari.start(new Toy(source + "; Never reached"), start);
        var views = new ArrayList<List<Object>>(List.of(view(game)));

        for (int move = 0; move < 60; move++) {
            if (random.nextInt(8) == 0) {
                int entry = random.nextInt(views.size());
                int before = calls.get();
                game.rewind(entry);
                assertThat(calls).hasValue(before);
                assertThat(view(game)).isEqualTo(views.get(entry));
                views.subList(entry, views.size()).clear();
            } else if (random.nextInt(8) == 0) {
                game.set("x", Value.of(random.nextInt(50)));
                views.remove(views.size() - 1);
            } else {
                step(game, random);
            }
            views.add(view(game));
            game.save(Slot.quick());

            int before = calls.get();
            Meta meta = kagari.meta();
            // The game itself goes on from its own load now and then, with a backlog that it has yet to rebuild.
            for (StoryGame other : random.nextInt(5) == 0 ? List.of(same, patched, game) : List.of(same, patched)) {
                var loaded = (LoadResult.Loaded) other.load(Slot.quick());
                assertThat(loaded.changed()).isEmpty();
                if (other != game) {
                    assertThat(view(other)).isEqualTo(views.get(views.size() - 1));
                }
            }
            assertThat(calls).hasValue(before);
            assertThat(kagari.meta()).isEqualTo(meta);
        }
        assertThat(warnings).isEmpty();
    }

    private static void step(StoryGame game, Random random) {
        if (random.nextInt(12) == 0) {
            game.jump("s" + random.nextInt(SCENES));
        } else if (game.position() instanceof Position.Choice choice) {
            game.choose(random.nextInt(choice.options().size()));
        } else if (game.position() instanceof Position.Question) {
            game.answer("name" + random.nextInt(9));
        } else {
            game.next();
        }
    }

    private static String story(Random random) {
        var source = new StringBuilder("x += 0; y += 0");
        for (int scene = 0; scene < SCENES; scene++) {
            source.append("; :s").append(scene);
            for (int i = random.nextInt(6); i > 0; i--) {
                List<String> kinds = List.of(
                        "Line " + random.nextInt(1000),
                        "Again",
                        "At {x} and {y}",
                        "x += roll",
                        "y += host()",
                        "host()",
                        "count visits",
                        "ask q" + scene + i);
                source.append("; ").append(kinds.get(random.nextInt(kinds.size())));
            }
            source.append(IntStream.rangeClosed(0, random.nextInt(3))
                    .mapToObj(arm -> "Way " + arm + " > s" + random.nextInt(SCENES))
                    .collect(Collectors.joining(" | ", "; ? ", "")));
        }
        return source.toString();
    }
}
