package dev.kagari.core.replay;

import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.RecordedDraw;
import dev.kagari.core.trace.Segment;
import java.util.List;

/** What has come into a story since its last input: the host's results, and its own draws. */
record ExternalInputs(PersistentList<HostResult> results, PersistentList<RecordedDraw> draws) {
    static final ExternalInputs NOTHING = new ExternalInputs(PersistentList.empty(), PersistentList.empty());

    static ExternalInputs on(Segment segment) {
        return segment.results().isEmpty() && segment.draws().isEmpty()
                ? NOTHING
                : new ExternalInputs(PersistentList.of(segment.results()), PersistentList.of(segment.draws()));
    }

    List<HostResult> resultList() {
        return results.isEmpty() ? List.of() : results.toList();
    }

    List<RecordedDraw> drawList() {
        return draws.isEmpty() ? List.of() : draws.toList();
    }
}
