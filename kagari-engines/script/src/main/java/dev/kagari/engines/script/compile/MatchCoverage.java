package dev.kagari.engines.script.compile;

import dev.kagari.engines.script.run.Arithmetic;
import dev.kagari.engines.script.run.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which values of a type the arms of a {@code match} cover. Booleans and variants count by their positions. */
final class MatchCoverage {
    private final Type type;
    private final Type.@Nullable Range domain;
    private final List<Type.Range> covered = new ArrayList<>();
    private boolean all;

    MatchCoverage(Type type) {
        this.type = type;
        all = type == Type.Basic.NEVER;
        if (type instanceof Type.Enumeration choices) {
            domain = new Type.Range(0, choices.variants().size() - 1L);
        } else {
            domain = type == Type.Basic.BOOL ? new Type.Range(0, 1) : type instanceof Type.Range range ? range : null;
        }
    }

    void addAll() {
        all = true;
    }

    /** Adds the values between two, either of which may be left open. */
    void add(@Nullable Object from, @Nullable Object to, boolean inclusive) {
        if (domain != null) {
            long high = to == null ? Long.MAX_VALUE : Arithmetic.ordinal(to);
            if (inclusive || to == null || high > Long.MIN_VALUE) {
                covered.add(new Type.Range(
                        from == null ? Long.MIN_VALUE : Arithmetic.ordinal(from),
                        inclusive || to == null ? high : high - 1));
            }
        }
    }

    /** A value that no arm covers, as a script would write it. */
    Optional<String> missing() {
        if (all || domain == null) {
            return all ? Optional.empty() : Optional.of("_");
        }
        covered.sort(Comparator.comparingLong(Type.Range::low));
        long next = domain.low();
        for (Type.Range range : covered) {
            if (range.low() <= next && range.high() >= domain.high()) {
                return Optional.empty();
            } else if (range.low() <= next) {
                next = Math.max(next, range.high() + 1);
            }
        }
        if (type instanceof Type.Enumeration choices) {
            return choices.variants().stream().skip(next).findFirst().map(Type.Variant::path);
        }
        return Optional.of(
                type == Type.Basic.BOOL
                        ? Boolean.toString(next == 1)
                        : next == Long.MIN_VALUE ? "i64::MIN" : Long.toString(next));
    }
}
