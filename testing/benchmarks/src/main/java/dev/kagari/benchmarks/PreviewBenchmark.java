package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Recording;
import dev.kagari.web.Serving;
import dev.kagari.web.StoryServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * An author rewords the line on the screen, 10,000 steps in. The time runs from the file's replacement until a client
 * of the real server has the new view. The baseline compiles the same file and replays the same path, unedited.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class PreviewBenchmark {
    private static final int STEPS = 10_001;
    private static final int SCENES = 510;
    private static final int LINES_IN_A_SCENE = 19;

    /** The novel has each of its steps written out. The market is thirty lines in a loop, and compiles in no time. */
    @Param({"novel.kagari", "market.kagari", "market.ink.json"})
    public String name;

    private TemporaryKagari scratch;
    private StoryServer server;
    private PageStandIn page;
    private Recording path;
    private String source;
    private String line;
    private String reworded;
    private Path file;
    private Path draft;
    private int edits;

    @Setup
    public void prepare() throws Exception {
        scratch = TemporaryKagari.open(Kagari.builder().autoSlots(0));
        source = name.startsWith("novel") ? novel() : EndlessStory.text(name);
        file = Files.writeString(
                Files.createDirectory(scratch.folder().resolve("story")).resolve(name), source);
        draft = scratch.folder().resolve("draft");
        server = StoryServer.preview(Kagari.builder(), Serving.of(file));
        page = new PageStandIn(server.address());
        StoryGame game = scratch.kagari().start(scratch.kagari().readStory(file), Start.seeded(1));
        for (int step = 0, selections = 0; step < STEPS; step++) {
            if (game.position() instanceof Position.Choice choice) {
                int option = EndlessStory.pick(selections++, choice.options().size());
                game.choose(option);
                page.command("choose", option);
            } else {
                game.next();
                page.command("next", 0);
            }
        }
        line = ((Position.Line) game.position()).text();
        path = ((SaveBody.Replay) SaveFormat.decode(Files.readAllBytes(scratch.export(game)))
                        .body())
                .recording();
    }

    /** No two edits are alike, so none is a mere undo. Writing the text out is the editor's time. */
    @Setup(Level.Invocation)
    public void edit() throws IOException {
        reworded = line + " Take " + ++edits + ".";
        Files.writeString(draft, source.replace(line, reworded));
    }

    @TearDown
    public void stop() throws IOException {
        server.close();
        scratch.close();
    }

    @Benchmark
    public String editReachesThePreview() throws IOException, InterruptedException {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        String view = page.nextMessage();
        if (!view.contains("\"index\":" + STEPS + ",") || !view.contains(reworded)) {
            throw new IllegalStateException("The preview has lost its step: " + view);
        }
        return view;
    }

    @Benchmark
    public StoryLoader.Arrived compileAndReplay() {
        Story story = scratch.kagari().readStory(file);
        return (StoryLoader.Arrived) new StoryLoader(path, List.of(), story, Start.seeded(1)).replay(false);
    }

    /** Scenes of twenty steps, each with a keyframe, a sprite and a choice. */
    private static String novel() {
        var text = new StringBuilder("enum Reply { Agree, Refuse }\nstatic mut TRUST: i64 = 0;\n#[entry]\n");
        for (int scene = 0; scene < SCENES; scene++) {
            text.append("fn scene%s() {\n".formatted(scene));
            for (int i = 0; i < LINES_IN_A_SCENE; i++) {
                String render = i == 0 ? "render = room" + scene + ", " : i == 3 ? "render = guest, " : "";
                text.append("    s!(%s\"On day %s, the talk comes round for time %s to the price of lamp oil.\");\n"
                        .formatted(render, scene, i));
            }
            text.append("""
                        if choice!(id = "reply", "Agree." => Reply::Agree, "Refuse." => Reply::Refuse) == Reply::Agree {
                            TRUST += 1;
                        }
                        scene%s();
                    }
                    const fn room%s(screen: Screen) -> Screen { Screen::new().background("room%s.png") }
                    """.formatted((scene + 1) % SCENES, scene, scene));
        }
        return text + "const fn guest(screen: Screen) -> Screen { screen.show(\"guest\", \"guest.png\") }\n";
    }
}
