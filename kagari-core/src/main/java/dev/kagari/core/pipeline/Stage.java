package dev.kagari.core.pipeline;

import java.util.List;

/** A point on an autosave's way. All stages work in memory, under one lock. */
public sealed interface Stage permits Gate, Branch, Stage.Tee {
    /** Sends each save down every branch. */
    record Tee(List<Stage> branches) implements Stage {}
}
