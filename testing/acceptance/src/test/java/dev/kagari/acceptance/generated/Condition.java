package dev.kagari.acceptance.generated;

/**
 * A test of a decision.
 *
 * @param subject the owner of the variable, or the option, tunnel or loop whose read count it is
 */
record Condition(int subject, boolean isReadCount, String operator, int value) {
    static Condition is(int variable, int value) {
        return new Condition(variable, false, "==", value);
    }

    static Condition readMoreThan(int subject, int times) {
        return new Condition(subject, true, ">", times);
    }

    boolean holds(int actual) {
        return switch (operator) {
            case "==" -> actual == value;
            case "!=" -> actual != value;
            default -> actual > value;
        };
    }
}
