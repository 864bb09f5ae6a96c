package dev.kagari.engines.script.run;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Screen;
import java.util.ArrayDeque;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The logical screen as the renders since the last keyframe, which run only when someone looks. Thread-safe. */
final class LazyScreen {
    private @Nullable LazyScreen before;
    private final @Nullable Routine render;
    private volatile @Nullable Screen screen;

    LazyScreen(Screen screen) {
        this.render = null;
        this.screen = screen;
    }

    private LazyScreen(@Nullable LazyScreen before, Routine render) {
        this.before = before;
        this.render = render;
    }

    LazyScreen then(Routine next) {
        return new LazyScreen(next.keyframe ? null : this, next);
    }

    /** This cannot fail: a render cannot look into its screen, and the compiler has run each one once. */
    Screen screen() {
        return screen(LazyScreen::draw);
    }

    Screen screen(BiFunction<Routine, Screen, Screen> painter) {
        var waiting = new ArrayDeque<LazyScreen>();
        Screen shown = null;
        for (LazyScreen stage = this; shown == null; ) {
            // In this order, because another thread sets the screen before it lets go of what came before.
            LazyScreen earlier = stage.before();
            shown = stage.screen;
            if (shown == null) {
                waiting.push(stage);
                if (earlier == null) {
                    shown = Screen.EMPTY;
                } else {
                    stage = earlier;
                }
            }
        }
        for (LazyScreen stage : waiting) {
            shown = painter.apply(requireNonNull(stage.render), shown);
            stage.remember(shown);
        }
        return shown;
    }

    static Screen draw(Routine render, Screen before) {
        return (Screen) new Machine().evaluate(render, before);
    }

    private synchronized @Nullable LazyScreen before() {
        return before;
    }

    private synchronized void remember(Screen shown) {
        screen = shown;
        before = null;
    }
}
