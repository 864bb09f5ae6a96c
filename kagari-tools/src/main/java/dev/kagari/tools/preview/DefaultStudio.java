package dev.kagari.tools.preview;

import dev.kagari.api.Start;
import dev.kagari.api.preview.Preview;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryEngines;
import java.nio.file.Path;

/** The engines, with nothing to save to. */
public record DefaultStudio(StoryEngines engines) implements Studio {
    @Override
    public Story readStory(Path file) {
        return engines.read(file);
    }

    @Override
    public Preview preview(Story story, Start start) {
        return new LivePreview(story, start);
    }
}
