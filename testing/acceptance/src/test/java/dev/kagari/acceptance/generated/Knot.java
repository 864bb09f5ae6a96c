package dev.kagari.acceptance.generated;

import java.util.List;

/** A named part of a story: a knot or stitch in ink, a function in a script. */
record Knot(int id, Kind kind, List<Part> body) {
    enum Kind {
        KNOT,
        /** Belongs to the last knot before it. */
        STITCH,
        /** A tunnel with one caller, so that its read count shows a decision. */
        TUNNEL,
        /** The tunnel that asks Yes or No for several callers. */
        SHARED
    }
}
