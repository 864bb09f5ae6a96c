package dev.kagari.web.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.preview.Preview;
import dev.kagari.json.ValueJson;
import dev.kagari.web.view.Views;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the preview's page shows, but for the outline.
 *
 * @param version the hash of the story that is shown
 * @param steps the end of the path, the current step last, each with the scene of the same index
 * @param seed as text, since a page's numbers are too short for it
 * @param notes what the last edit made the replay infer
 * @param error what keeps the files as they are now from being shown
 */
record PreviewView(
        String version,
        List<Views.Moment> steps,
        List<Views.Scene> scenes,
        List<Variable> variables,
        List<Integer> sites,
        String seed,
        long rendersRun,
        List<String> missingFiles,
        List<String> notes,
        @Nullable String divergence,
        @Nullable String error) {
    private static final int STEPS_IN_VIEW = 16;

    /** A global variable, with its value as JSON. */
    record Variable(String name, String value) {}

    static PreviewView of(Preview preview, Views views, @Nullable String compileError) {
        List<Preview.Frame> frames = preview.frames(STEPS_IN_VIEW);
        List<Views.Scene> scenes = frames.stream()
                .map(frame -> views.scene(frame.screen(), frame.position()))
                .toList();
        Preview.Status status = preview.status();
        return new PreviewView(
                preview.story().hash(),
                frames.stream()
                        .map(frame -> Views.moment(frame.index(), frame.position(), frame.reply()))
                        .toList(),
                scenes,
                preview.variables().entrySet().stream()
                        .map(variable -> new Variable(variable.getKey(), json(variable.getValue())))
                        .toList(),
                preview.sites(),
                Long.toString(preview.seed()),
                preview.rendersRun(),
                views.missing(),
                status instanceof Preview.InPlace kept
                        ? kept.inferences().stream().map(PathWording::of).toList()
                        : List.of(),
                status instanceof Preview.Diverged diverged
                        ? PathWording.of(diverged.why().describe())
                        : null,
                compileError == null && status instanceof Preview.Stale stale
                        ? PathWording.of(stale.why().describe())
                        : compileError);
    }

    private static String json(Value value) {
        try {
            return new String(ValueJson.TAGGED.toBytes(value), UTF_8);
        } catch (IOException e) {
            return "(too large to show)";
        }
    }
}
