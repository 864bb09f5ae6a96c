package dev.kagari.acceptance.generated;

import java.util.List;
import java.util.stream.Stream;

/** A piece of a generated story. Its ID is its hidden identity, which outlives patches and is never written out. */
sealed interface Part {
    int id();

    record Line(int id, Role role) implements Part {
        enum Role {
            NARRATION,
            PROMPT,
            RESPONSE,
            /** A conditional line that shows a decision. */
            READOUT
        }
    }

    /** The line that repeats the text of the option taken. */
    record Echo(int id, int arm) implements Part {}

    /** A line that has other words at each visit. */
    record Sequence(int id, List<Integer> texts) implements Part {}

    /** Stores a number in a variable of its own. It runs at most once, and never steers the story. */
    record Roll(int id, Source source, int sides) implements Part {
        enum Source {
            DIRECT,
            FUNCTION,
            EXTERNAL
        }
    }

    /** What a patch inserts, removes, moves or gates as one. */
    record Scene(int id, List<Part> body) implements Part {}

    /** A prompt and then a hub, whose options lead back here. Its read count is the number of laps. */
    record Loop(int id, List<Part> body) implements Part {}

    /**
     * A choice.
     *
     * @param hasVariable whether each arm stores its value in the menu's variable
     * @param threaded the arms that a thread brings in from a knot of its own
     */
    record Menu(int id, Kind kind, boolean hasVariable, List<Arm> threaded, List<Arm> arms) implements Part {
        enum Kind {
            WEAVE,
            /** One option, which decides nothing. */
            PAUSE,
            HUB,
            /** The Yes and No of the shared tunnel, whose answer goes to the caller's variable. */
            SHARED
        }

        List<Arm> allArms() {
            return Stream.concat(threaded.stream(), arms.stream()).toList();
        }

        /** A hub with no way out is left by a fallback, once its options are used up. */
        boolean hasFallback() {
            return kind == Kind.HUB && arms.stream().noneMatch(Arm::exit);
        }
    }

    record Call(int id, Knot tunnel) implements Part {
        boolean isShared() {
            return tunnel.kind() == Knot.Kind.SHARED;
        }
    }

    /** Marks where a version ends. It is written as nothing. */
    record Ending(int id) implements Part {}
}
