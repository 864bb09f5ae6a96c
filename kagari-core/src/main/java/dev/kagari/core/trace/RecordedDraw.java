package dev.kagari.core.trace;

import dev.kagari.api.story.Draw;
import java.util.List;
import java.util.OptionalLong;

/**
 * The outcome of one of a story's random draws. See {@link Draw}.
 *
 * @param label that of the outcome, a slash and the number of labels; or the empty text
 */
public record RecordedDraw(String place, Draw.Id id, long outcome, String label, List<String> callers) {
    public static RecordedDraw of(Draw draw, long outcome) {
        List<String> labels = draw.labels();
        return new RecordedDraw(
                draw.place(),
                draw.id(),
                outcome,
                labels.isEmpty() ? "" : labels.get((int) outcome) + "/" + labels.size(),
                draw.callers());
    }

    /** The outcome that means the same in a draw of a patched story, if there is one. */
    public OptionalLong outcomeFor(Draw draw) {
        List<String> labels = draw.labels();
        boolean inRange = outcome >= draw.least() && outcome <= draw.most();
        String name = label.substring(0, Math.max(0, label.lastIndexOf('/')));
        if (label.isEmpty()
                || (inRange && !labels.isEmpty() && labels.get((int) outcome).equals(name))) {
            return inRange ? OptionalLong.of(outcome) : OptionalLong.empty();
        } else if (labels.contains(name)) {
            return OptionalLong.of(labels.indexOf(name));
        }
        // With as many as before, it has most likely been reworded.
        return inRange && label.endsWith("/" + labels.size()) ? OptionalLong.of(outcome) : OptionalLong.empty();
    }
}
