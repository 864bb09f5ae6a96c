package dev.kagari.core.replay;

import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An option with the recorded text that stands elsewhere in the source than it did. It may have moved, or it may be a
 * twin under another condition. What follows it tells which.
 *
 * @param sameMenu whether the menu looked just as recorded, which a move would hardly leave it
 */
record Doubt(int selection, String text, boolean sameMenu) {
    static @Nullable Doubt about(int selection, boolean sameMenu, Input.Selection then, Input.Selection now) {
        boolean settled = (then.stable() && now.stable())
                || !then.text().equals(now.text())
                || arm(then).equals(arm(now));
        return settled ? null : new Doubt(selection, now.text(), sameMenu);
    }

    /** Whether the steps from {@code first} on, which followed the option, bear out the route that was recorded. */
    boolean isSettledBy(Route recorded, Progress now, int first) {
        Print option = Print.of(text);
        List<Print> then = Evidence.response(option, recorded.firstLines());
        if (then.isEmpty()) {
            return !sameMenu || !(recorded.stop() instanceof Stop.Line);
        }
        List<Print> lines =
                Evidence.response(option, Evidence.lines(now.backlog().from(first)));
        return Evidence.best(then.get(0), lines) >= Evidence.ALIKE;
    }

    String describe() {
        return "At choice %s, %s was taken, although what follows it has changed."
                .formatted(selection, Wording.quote(text));
    }

    private static String arm(Input.Selection selection) {
        return selection.id().substring(selection.id().lastIndexOf('#') + 1);
    }
}
