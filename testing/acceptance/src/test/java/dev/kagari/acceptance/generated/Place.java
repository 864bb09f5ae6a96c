package dev.kagari.acceptance.generated;

/**
 * The identity of a point in a story, the same in both versions.
 *
 * @param caller the call that led into the shared tunnel, or 0 outside it
 */
record Place(int part, int caller) {
    static final Place END = new Place(0, 0);
}
