package dev.kagari.engines.ink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run at a choice: ink's own saved state, and what tags have made. It is encoded as two lines of JSON. */
record InkSnapshot(Screen screen, List<String> tags, String state) implements Snapshot {
    static InkSnapshot of(Snapshot snapshot) {
        if (snapshot instanceof InkSnapshot own) {
            return own;
        }
        try {
            String[] lines = new String(snapshot.bytes(), UTF_8).split("\n", 2);
            Map<String, Object> ours = JSON.std.mapFrom(lines[0]);
            var sprites = new LinkedHashMap<String, String>();
            ((Map<?, ?>) requireNonNull(ours.get("sprites")))
                    .forEach((name, file) -> sprites.put((String) name, (String) file));
            return new InkSnapshot(
                    new Screen((String) ours.get("background"), (String) ours.get("music"), sprites),
                    ((List<?>) requireNonNull(ours.get("tags")))
                            .stream().map(String.class::cast).toList(),
                    lines[1]);
        } catch (IOException | RuntimeException e) {
            throw new StoryException(StoryException.Kind.RUNTIME, "The snapshot is not one of an ink story.", e);
        }
    }

    @Override
    public byte[] bytes() {
        var ours = new LinkedHashMap<String, @Nullable Object>();
        ours.put("background", screen.background());
        ours.put("music", screen.music());
        ours.put("sprites", screen.sprites());
        ours.put("tags", tags);
        try {
            return (JSON.std.asString(ours) + "\n" + state).getBytes(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
