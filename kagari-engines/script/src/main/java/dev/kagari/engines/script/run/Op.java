package dev.kagari.engines.script.run;

/** The instructions of the machine, which works on a stack. {@code n} is an instruction's number operand. */
public enum Op {
    PUSH,
    POP,
    /** Cuts the stack down to {@code n} values, and puts its top back on. */
    UNWIND,
    LOAD_LOCAL,
    STORE_LOCAL,
    LOAD_STATIC,
    STORE_STATIC,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    /** Tests whether the outcome is one of the bits of {@code n}: 1 for less, 2 for equal, 4 for greater. */
    COMPARE,
    NOT,
    CONVERT,
    /** Joins {@code n} values as text. */
    JOIN,
    NEW_RAT,
    JUMP,
    JUMP_IF_FALSE,
    CALL,
    /** A call that takes its caller's place, so that scenes can lead into one another without end. */
    TAIL_CALL,
    RETURN,
    BACKGROUND,
    MUSIC,
    SHOW,
    HIDE,
    // The rest need a story in play.
    DRAW,
    MARK,
    COUNT,
    RENDER,
    /** Takes the speaker, the voice and the text. */
    SAY,
    /** Takes a text for each of {@code n} arms, or nothing for a hidden one, and gives the arm's number. */
    CHOOSE,
    ASK
}
