package dev.kagari.api.state;

/** Something on or off stage, such as a character. A save holds its state only while that is not the authored one. */
public interface Element {
    String id();

    /** Says that its state may have changed. A commit looks only at the elements marked since the last. */
    void markDirty();

    /** Goes back to the authored state, which takes it out of the next save. */
    void reset();
}
