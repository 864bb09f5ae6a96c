package dev.kagari.core.trace;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a story said first after an input, in parts. A part is a line, except that a line which begins inside the option
 * taken and runs on into text outside it makes two: only the first of those tells that option from another.
 *
 * @param own how many of the parts, up to the last that is, are written inside the option
 */
public record Response(List<TextFingerprint> parts, int own) {
    public static final int RECORDED_PARTS = 3;
    public static final Response NONE = new Response(List.of(), 0);

    public static Response of(List<Step> steps, int maxParts) {
        var parts = new ArrayList<TextFingerprint>(RECORDED_PARTS);
        int own = 0;
        for (int i = 0; i < steps.size() && parts.size() < maxParts && steps.get(i) instanceof Step.Line line; i++) {
            if (line.hints().ownLength() > 0) {
                parts.add(
                        TextFingerprint.of(line.text().substring(0, line.hints().ownLength())));
                own = parts.size();
            }
            if (line.hints().ownLength() < line.text().length() && parts.size() < maxParts) {
                parts.add(TextFingerprint.of(line.text().substring(line.hints().ownLength())));
            }
        }
        return new Response(List.copyOf(parts), own);
    }

    /** This without the opening words that only repeat an option, as ink's lines often do. */
    public Response withoutRepeating(TextFingerprint option) {
        if (parts.isEmpty()) {
            return this;
        }
        List<TextFingerprint> rest = Stream.concat(
                        parts.get(0).afterRepeating(option).stream(),
                        parts.stream().skip(1))
                .collect(toImmutableList());
        return new Response(rest, Math.max(0, own - (parts.size() - rest.size())));
    }
}
