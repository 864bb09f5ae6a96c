package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.landmarks.Landmark;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A landmark while its story is being read, and afterwards where it stands among the instructions. */
final class MutableLandmark {
    private static final int MOST_READERS = 2;

    final Landmark.Kind kind;
    final String id;
    final String place;
    final List<String> before;
    final List<String> after = new ArrayList<>();
    final List<String> readers = new ArrayList<>();
    final Set<String> logic = new LinkedHashSet<>();
    final List<MutableLandmark> options = new ArrayList<>();
    final StringBuilder shape = new StringBuilder();
    String text = "";
    String stableId = "";
    String condition = "";

    /** A menu's or a line's first instruction, a call's divert, or the start of what is counted. */
    InstructionPosition start;

    /** A line's line break. */
    @Nullable
    InstructionPosition end;

    /** Whether a line can be run a second time, from its start, with no effect but on its own sequences. */
    boolean isRepeatable;

    MutableLandmark(Landmark.Kind kind, String id, String place, List<String> before, InstructionPosition start) {
        this.kind = kind;
        this.id = id;
        this.place = place;
        this.before = before;
        this.start = start;
    }

    Landmark toLandmark() {
        return new Landmark(
                kind,
                id,
                place,
                before,
                text,
                List.copyOf(after),
                readers.stream().distinct().limit(MOST_READERS).collect(toImmutableList()),
                List.copyOf(logic),
                condition,
                shape.toString(),
                stableId,
                options.stream().map(MutableLandmark::toLandmark).collect(toImmutableList()));
    }
}
