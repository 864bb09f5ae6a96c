package dev.kagari.core.tools.preview;

import com.google.common.cache.CacheBuilder;
import dev.kagari.api.Screen;
import dev.kagari.api.story.Renders;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What renders have given, so that an edit runs only those that it changed or that now get another screen. */
final class RenderCache implements Renders {
    private static final int MOST_KEPT = 20_000;

    /** Two screens are equal whatever the order of their sprites, but they do not look alike. */
    private record Drawing(List<String> recipe, Screen before, List<String> spriteOrder) {}

    private final Map<Drawing, Screen> known = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST_KEPT)
            .<Drawing, Screen>build()
            .asMap();
    private long drawn;

    @Override
    public Screen draw(List<String> recipe, Screen before, UnaryOperator<Screen> render) {
        return known.computeIfAbsent(
                new Drawing(recipe, before, List.copyOf(before.sprites().keySet())), fresh -> {
                    drawn++;
                    return render.apply(before);
                });
    }

    long drawn() {
        return drawn;
    }
}
