package dev.kagari.contract;

/** Whether a backend kept a {@link Clause}. */
public sealed interface Verdict {
    /** It did. */
    record Kept() implements Verdict {}

    /** The backend says that it does not promise this. */
    record NotPromised(String why) implements Verdict {}

    /** It answered, and wrongly. */
    record Broken(String how) implements Verdict {}
}
