package dev.kagari.api.story;

import java.util.Map;

/** A run that draws its random numbers from named streams, whose keys a save keeps in case a patch renames them. */
public interface StreamedRun extends Run {
    /** The keys of the opening's streams, and of those drawn from since. */
    Map<String, Long> streams();
}
