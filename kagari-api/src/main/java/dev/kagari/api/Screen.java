package dev.kagari.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is on stage, as names of assets. A load or a rewind rebuilds it.
 *
 * @param sprites each sprite's file by its name, in the order in which they were shown
 */
public record Screen(@Nullable String background, @Nullable String music, Map<String, String> sprites) {
    public static final Screen EMPTY = new Screen(null, null, Map.of());

    public Screen {
        sprites = Collections.unmodifiableMap(new LinkedHashMap<>(sprites));
    }

    public Screen withBackground(@Nullable String file) {
        return new Screen(file, music, sprites);
    }

    public Screen withMusic(@Nullable String file) {
        return new Screen(background, file, sprites);
    }

    public Screen show(String sprite, String file) {
        var shown = new LinkedHashMap<>(sprites);
        shown.put(sprite, file);
        return new Screen(background, music, shown);
    }

    public Screen hide(String sprite) {
        var shown = new LinkedHashMap<>(sprites);
        shown.remove(sprite);
        return new Screen(background, music, shown);
    }
}
