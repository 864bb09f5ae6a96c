package dev.kagari.tools;

import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.preview.Studio;
import dev.kagari.core.engine.StoryEngines;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.wiring.AuthorTools;
import dev.kagari.tools.check.PatchChecker;
import dev.kagari.tools.preview.DefaultStudio;
import java.io.IOException;

/** The way in for core. */
public final class DefaultAuthorTools implements AuthorTools {
    @Override
    public CheckReport checkPatch(PatchCheck check, StoryEngines engines, Codecs codecs, boolean carries)
            throws IOException {
        return new PatchChecker(check, engines::read, codecs, carries).run();
    }

    @Override
    public Studio studio(StoryEngines engines) {
        return new DefaultStudio(engines);
    }
}
