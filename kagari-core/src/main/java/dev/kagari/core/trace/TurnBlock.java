package dev.kagari.core.trace;

/** Some turns of a trace in a smaller form, with what a load needs to know without unpacking them. */
public interface TurnBlock extends PersistentList.Block<Turn> {
    /** How many selections and answers the trace has up to the end of this block. */
    int decisions();

    static int decisionsIn(PersistentList<Turn> turns) {
        int count = 0;
        for (PersistentList<Turn> rest = turns; !rest.isEmpty(); rest = rest.withoutLast()) {
            PersistentList.Packed<Turn> packed = rest.packed();
            if (packed != null) {
                return count + ((TurnBlock) packed.block()).decisions();
            }
            count += rest.last().isDecision() ? 1 : 0;
        }
        return count;
    }
}
