package dev.kagari.engines.ink;

import dev.kagari.api.Screen;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tags that mean something to Kagari, all of the form {@code name: value}. The host still sees every tag. */
final class InkTags {
    private InkTags() {}

    /** The last value given for a name, or null. */
    static @Nullable String value(List<String> tags, String name) {
        String value = null;
        for (String tag : tags) {
            if (nameOf(tag).equals(name)) {
                value = valueOf(tag);
            }
        }
        return value;
    }

    /** Carries out the tags that change the screen or write to meta, and returns the new screen. */
    static Screen apply(List<String> tags, Screen before, Host host) {
        Screen screen = before;
        for (String tag : tags) {
            String name = nameOf(tag);
            String value = valueOf(tag);
            if (name.equals("background")) {
                screen = screen.withBackground(value);
            } else if (name.equals("music")) {
                screen = screen.withMusic(value);
            } else if (value != null) {
                switch (name) {
                    case "show" -> {
                        String[] spriteAndFile = value.split("\\s+", 2);
                        screen = screen.show(spriteAndFile[0], spriteAndFile[spriteAndFile.length - 1]);
                    }
                    case "hide" -> screen = screen.hide(value);
                    case "meta.mark" -> host.emit(new Effect.Mark(value));
                    case "meta.add" -> host.emit(new Effect.Add(value, 1));
                    default -> {}
                }
            }
        }
        return screen;
    }

    private static String nameOf(String tag) {
        return tag.substring(0, Math.max(0, tag.indexOf(':'))).strip().toLowerCase(Locale.ROOT);
    }

    private static @Nullable String valueOf(String tag) {
        String value = tag.substring(tag.indexOf(':') + 1).strip();
        return value.isEmpty() ? null : value;
    }
}
