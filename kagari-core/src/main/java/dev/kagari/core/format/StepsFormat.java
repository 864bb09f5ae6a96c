package dev.kagari.core.format;

import dev.kagari.api.diff.Patch;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of a persisted history as bytes. See docs/save-format.md. */
public final class StepsFormat {
    private static final String BACK = "UNDO";
    private static final String FORWARD = "REDO";

    /** Both ways between two neighbouring moments. */
    public record Patches(Patch back, Patch forward) {}

    private StepsFormat() {}

    public static byte[] encode(List<Patches> steps) throws IOException {
        Frame frame = new Frame(2)
                .with(BACK, JsonOut.objects(steps, (out, step) -> PatchFormat.writeFields(out, step.back())))
                .with(FORWARD, JsonOut.objects(steps, (out, step) -> PatchFormat.writeFields(out, step.forward())));
        Limits.checkSize(frame.size());
        return frame.toBytes();
    }

    public static List<Patches> decode(byte[] bytes) throws UnreadableException {
        Frame frame = Frame.parse(bytes);
        List<Patch> back = ValueStream.each(frame.section(BACK), PatchFormat::read);
        List<Patch> forward = ValueStream.each(frame.section(FORWARD), PatchFormat::read);
        if (back.size() != forward.size()) {
            throw JsonFields.wrong("the number of its steps");
        }
        return IntStream.range(0, back.size())
                .mapToObj(i -> new Patches(back.get(i), forward.get(i)))
                .toList();
    }
}
