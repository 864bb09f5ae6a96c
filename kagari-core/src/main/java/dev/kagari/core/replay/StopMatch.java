package dev.kagari.core.replay;

/** Whether the step at which a replay stands is a recorded stop. */
sealed interface StopMatch {
    /**
     * It is.
     *
     * @param option the index of the one that the player took there, or -1 if there was none
     * @param isRecognised false if it had to be inferred
     */
    record Found(int option, boolean isRecognised) implements StopMatch {}

    /** It is not, or it is the same choice without the option taken. */
    record Missing(boolean sameChoice) implements StopMatch {}
}
