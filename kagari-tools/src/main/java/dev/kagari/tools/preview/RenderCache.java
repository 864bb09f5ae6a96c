package dev.kagari.tools.preview;

import dev.kagari.api.Screen;
import dev.kagari.api.story.Renders;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What renders have given, so that an edit runs only those that it changed or that now get another screen. */
final class RenderCache implements Renders {
    private static final int MOST_KEPT = 20_000;

    /** Two screens are equal whatever the order of their sprites, but they do not look alike. */
    private record Drawing(List<String> recipe, Screen before, List<String> spriteOrder) {}

    private final Map<Drawing, Screen> known = new LinkedHashMap<>(16, 0.75f, true);

    private long drawn;

    @Override
    public Screen draw(List<String> recipe, Screen before, UnaryOperator<Screen> render) {
        if (known.size() > MOST_KEPT) {
            known.remove(known.keySet().iterator().next());
        }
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
