package dev.kagari.acceptance.generated;

/** A real game, as far as the judge needs it. */
interface Game {
    Shown shown();

    /** Takes the option at a menu, or leaves a line. */
    void advance(int option);

    /** The value of a variable, by its name in the plot. */
    long variable(String name);
}
