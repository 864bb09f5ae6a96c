package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Snapshot;
import dev.kagari.json.JsonTrees;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run at a choice, or at the end of a line. Its bytes are two lines of JSON: what tags have made, and ink's own saved state. Where that JSON
 * would lose something there are no bytes, and a load replays instead.
 */
final class InkSnapshot implements Snapshot {
    static final Host NO_HOST = new Host() {
        @Override
        public Optional<Value> call(Request request) {
            return Optional.empty();
        }

        @Override
        public void emit(Effect effect) {}
    };

    /** The names in the first line of what {@link Presentation} calls {@code line}, {@code isWhole} and {@code said}. */
    static final String LINE = "line";

    static final String WHOLE = "whole";
    static final String SAID = "said";

    /**
     * What ink's state lacks.
     *
     * @param tags those of the step
     * @param line the text of the line at whose end the state is, if it is not at a choice
     * @param isWhole whether all of that line is written in one place
     * @param said in a carried game, the words with which its first line begins
     */
    record Presentation(
            Screen screen,
            List<String> tags,
            @Nullable String line,
            boolean isWhole,
            @Nullable String said) {}

    private final InkStory story;
    private final Presentation presentation;
    private final InkState state;
    private final boolean holdsWhatJsonLoses;
    private byte @Nullable [] bytes;

    InkSnapshot(InkStory story, Presentation presentation, InkState state, boolean holdsWhatJsonLoses) {
        this.story = story;
        this.presentation = presentation;
        this.state = state;
        this.holdsWhatJsonLoses = holdsWhatJsonLoses;
    }

    /** Puts a snapshot's state into a fresh interpreter, and returns the rest. */
    static Presentation restore(Snapshot snapshot, Interpreter ink, StoryMap map) throws Exception {
        if (snapshot instanceof InkSnapshot own) {
            own.state.install(ink);
            return own.presentation;
        }
        try {
            return read(snapshot.bytes(), ink, map);
        } catch (StoryException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new StoryException(StoryException.Kind.RUNTIME, "its snapshot is not ink's", e);
        }
    }

    private static Presentation read(byte[] bytes, Interpreter ink, StoryMap map) throws Exception {
        String[] lines = new String(bytes, UTF_8).split("\n", 2);
        InkJson.read(ink, lines[1], map);
        Map<String, Object> ours = JsonTrees.readObject(lines[0].getBytes(UTF_8));
        var sprites = new LinkedHashMap<String, String>();
        ((Map<?, ?>) requireNonNull(ours.get("sprites")))
                .forEach((name, file) -> sprites.put((String) name, (String) file));
        return new Presentation(
                new Screen((String) ours.get("background"), (String) ours.get("music"), sprites),
                ((List<?>) requireNonNull(ours.get("tags")))
                        .stream().map(String.class::cast).collect(toImmutableList()),
                (String) ours.get(LINE),
                false,
                (String) ours.get(SAID));
    }

    /** See {@link SavedState#paths}. */
    Stream<String> paths() {
        Stream<String> standing = InkState.framesIn(state.flows())
                .flatMap(frame -> Stream.ofNullable(BladeInternals.spotOf(frame)))
                .map(InstructionPosition::path);
        Stream<String> targets = state.globals().values().stream()
                .map(CompilerPatterns::targetOf)
                .filter(path -> !path.isEmpty());
        return Stream.concat(state.visits().keySet().stream(), Stream.concat(standing, targets));
    }

    boolean holdsWhatJsonLoses() {
        return holdsWhatJsonLoses;
    }

    @Override
    public synchronized byte[] bytes() {
        if (bytes == null) {
            var ink = new Interpreter(story, DrawHost.of(NO_HOST));
            try {
                bytes = holdsWhatJsonLoses ? new byte[0] : ink.running(() -> encode(ink));
            } catch (StoryException e) {
                // The trace is the save; a state that blade-ink cannot write must not cost the player that.
                bytes = new byte[0];
            }
        }
        return bytes;
    }

    private byte[] encode(Interpreter ink) throws Exception {
        ink.prepare();
        state.install(ink);
        var ours = new LinkedHashMap<String, @Nullable Object>();
        ours.put("background", presentation.screen().background());
        ours.put("music", presentation.screen().music());
        ours.put("sprites", presentation.screen().sprites());
        ours.put("tags", presentation.tags());
        if (presentation.line() != null) {
            ours.put(LINE, presentation.line());
            ours.put(WHOLE, presentation.isWhole());
        }
        String first = JsonTrees.toText(ours) + "\n";
        return InkJson.write(ink).map(json -> first + json).orElse("").getBytes(UTF_8);
    }
}
