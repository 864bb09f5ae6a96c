package dev.kagari.web.view;

import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns steps and screens into what one message shows of them, looking each file up once. Not thread-safe. */
public final class Views {
    /** The kind of a step. */
    public enum At {
        LINE,
        CHOICE,
        QUESTION,
        END;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A step. */
    public record Moment(
            int index,
            At at,
            @Nullable String speaker,
            String text,
            List<String> options,
            @Nullable String reply,
            boolean read) {}

    /** A screen, as addresses. What the folder lacks is left out. */
    public record Scene(
            @Nullable String background,
            List<String> sprites,
            @Nullable String music,
            @Nullable String voice) {}

    private final MediaFolder media;
    private final Map<String, Optional<String>> addresses = new TreeMap<>();

    public Views(MediaFolder media) {
        this.media = media;
    }

    public static Moment moment(int index, Position position, @Nullable String reply) {
        if (position instanceof Position.Line line) {
            return new Moment(index, At.LINE, line.speaker(), line.text(), List.of(), reply, line.read());
        } else if (position instanceof Position.Choice choice) {
            List<String> options = choice.options().stream().map(Option::text).toList();
            return new Moment(index, At.CHOICE, null, "", options, reply, false);
        } else if (position instanceof Position.Question question) {
            return new Moment(index, At.QUESTION, null, question.text(), List.of(), reply, false);
        }
        return new Moment(index, At.END, null, "", List.of(), reply, false);
    }

    public Scene scene(Screen screen, Position position) {
        return new Scene(
                addressOf(screen.background()),
                screen.sprites().values().stream()
                        .map(this::addressOf)
                        .filter(Objects::nonNull)
                        .toList(),
                addressOf(screen.music()),
                position instanceof Position.Line line ? addressOf(line.voice()) : null);
    }

    /** The files that were asked for and cannot be served. */
    public List<String> missing() {
        return addresses.entrySet().stream()
                .filter(file -> file.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether one of the files asked for has since come, gone or changed. */
    public boolean isOutOfDate() {
        return addresses.entrySet().stream()
                .anyMatch(file -> !media.addressOf(file.getKey()).equals(file.getValue()));
    }

    private @Nullable String addressOf(@Nullable String name) {
        return name == null
                ? null
                : addresses.computeIfAbsent(name, media::addressOf).orElse(null);
    }
}
