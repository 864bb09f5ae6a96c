package dev.kagari.tools.preview;

import dev.kagari.api.SlotInfo;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Recording;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/**
 * The author's place in one version of the story.
 *
 * @param sites how many steps that version has as written, or the largest number if that is not known
 */
record Anchor(Recording recording, List<String> reusedNames, int sites) {
    private static final OffsetDateTime NO_TIME = OffsetDateTime.parse("2000-01-01T00:00Z");

    /** Empty unless the bytes are a story's save. */
    static Optional<Anchor> fromBytes(byte[] bytes) {
        try {
            FullSave save = SaveFormat.decode(bytes);
            return save.body() instanceof SaveBody.Replay body
                    ? Optional.of(new Anchor(body.recording(), body.reusedNames(), Integer.MAX_VALUE))
                    : Optional.empty();
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    StoryLoader.Outcome replayOn(PreviewStory version) {
        return new StoryLoader(recording, reusedNames, version.story(), version.start()).replay(false);
    }

    byte[] toBytes() {
        var envelope = new Envelope(Lineage.begin(1, 1), new SlotInfo(NO_TIME, null, "", null, "", ""), 0, 1, 0, null);
        try {
            return new SaveEncoder()
                    .encode(new FullSave(envelope, new SaveBody.Replay(recording, false, null, reusedNames, null)));
        } catch (IOException e) {
            throw new IllegalStateException("The path is too long to be remembered. " + e.getMessage(), e);
        }
    }
}
