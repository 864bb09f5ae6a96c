package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.preview.Studio;
import dev.kagari.core.engine.StoryEngines;
import dev.kagari.core.format.Codecs;
import java.io.IOException;
import java.util.Iterator;
import java.util.ServiceLoader;

/** What kagari-tools provides. They are apart from core so that no game need ship them. */
public interface AuthorTools {
    static AuthorTools find() {
        Iterator<AuthorTools> found = ServiceLoader.load(AuthorTools.class, AuthorTools.class.getClassLoader())
                .iterator();
        if (!found.hasNext()) {
            throw new WiringException(
                    "Checking a patch and previewing a story need kagari-tools. Add it to the module path or the class path.");
        }
        return found.next();
    }

    CheckReport checkPatch(PatchCheck check, StoryEngines engines, Codecs codecs, boolean carries) throws IOException;

    Studio studio(StoryEngines engines);
}
