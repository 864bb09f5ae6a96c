package dev.kagari.api.story;

import dev.kagari.api.Screen;
import java.util.List;
import java.util.function.UnaryOperator;

/** Runs a story's renders, and may remember what they gave from one version of the story to the next. */
@FunctionalInterface
public interface Renders {
    /**
     * Returns what a render makes of a screen.
     *
     * @param recipe equal for two renders only if they do the same, in whichever version of the story
     */
    Screen draw(List<String> recipe, Screen before, UnaryOperator<Screen> render);
}
