package dev.kagari.api.check;

import dev.kagari.api.Divergence;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a patch does to saves. A save is named by its path in the folder, or by its playthrough and step.
 *
 * @param problems why replay does not give saves back, by root cause, the one with the most saves first
 * @param approximations what loads had to infer, the commonest first
 * @param acceptsCarried whether a save that a load carries counts as passing
 * @param changes the saves that load with other variables, by name
 * @param oldFaults where the old story itself failed, which is not the patch's fault
 * @param coverage null unless the old story was explored
 * @param draft a migrations file with the declared ones and those that would help, or null if none would
 * @param notes whatever else the author should know, in whole sentences
 */
public record CheckReport(
        int exact,
        int approximate,
        List<Problem> problems,
        List<Approximation> approximations,
        boolean acceptsCarried,
        List<Change> changes,
        List<OldFault> oldFaults,
        @Nullable Coverage coverage,
        @Nullable String draft,
        List<String> notes,
        List<Choice> choices) {
    /**
     * One reason why saves are carried or diverge.
     *
     * @param cause as {@link Divergence#cause}
     * @param advice what the author can do about it
     * @param place the function or knot, or the empty text
     * @param choice the ID of the nearest {@link Choice} of the old story, or the empty text
     * @param saves sorted by name
     * @param carriable those of them that a load carries
     */
    public record Problem(
            String cause,
            String message,
            String advice,
            String place,
            String choice,
            List<String> saves,
            List<String> carriable,
            Example example) {}

    /**
     * The shortest save with a problem.
     *
     * @param file its bytes, as an export would write them; empty if it cannot be read
     */
    @SuppressWarnings("ArrayRecordComponent") // Equality is defined below.
    public record Example(String name, List<String> selections, byte[] file) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Example example && name.equals(example.name) && Arrays.equals(file, example.file);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    /**
     * One thing that loads had to infer.
     *
     * @param reason as it was for the first of the saves
     * @param place the function or knot in which that save stands
     * @param saves sorted by name
     */
    public record Approximation(String reason, String place, List<String> saves) {}

    /** A save that loads, and the variables that differ. */
    public record Change(String save, List<String> variables) {}

    /** An error of the old story, and the shortest way to it that was found. */
    public record OldFault(String message, int playthroughs, List<String> selections) {}

    /**
     * What an exploration reached.
     *
     * @param missed the old story's options that were never taken, as their place and text
     */
    public record Coverage(int playthroughs, int options, List<String> missed, int lines) {}

    /**
     * A choice of the old story that the saves went through.
     *
     * @param options some of those taken
     * @param depth the fewest selections before it
     * @param next the IDs of the choices that followed it
     */
    public record Choice(String id, String place, List<String> options, int depth, List<String> next) {}

    /** How many saves a load carries, since replay does not give them back. */
    public int carried() {
        return problems.stream().mapToInt(problem -> problem.carriable().size()).sum();
    }

    /** How many saves do not load. */
    public int diverged() {
        return problems.stream().mapToInt(problem -> problem.saves().size()).sum() - carried();
    }

    public int saves() {
        return exact + approximate + carried() + diverged();
    }

    /** Whether every save loads, and by replay unless the check accepts carrying. */
    public boolean passed() {
        return diverged() == 0 && (acceptsCarried || carried() == 0);
    }

    /** For each variable that differs, in how many saves. */
    public Map<String, Integer> changedVariables() {
        var counts = new TreeMap<String, Integer>();
        changes.forEach(change -> change.variables().forEach(name -> counts.merge(name, 1, Integer::sum)));
        return counts;
    }
}
