package dev.kagari.engines.script.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a module declares. */
public sealed interface Item {
    record Mod(Name name, List<Item> items) implements Item {}

    /** Brings in one path under a name, or with no name, all that a module or enum holds. */
    record Use(NamePath path, @Nullable Name as) implements Item {}

    record Enumeration(Name name, List<Name> variants) implements Item {}

    /** A {@code static mut} if mutable, and otherwise a constant. */
    record Global(Name name, boolean mutable, TypeName type, Expr value) implements Item {}

    record Fn(
            Name name,
            boolean constant,
            boolean entry,
            List<Parameter> parameters,
            @Nullable TypeName result,
            Expr.Block body)
            implements Item {}

    record Parameter(Name name, boolean mutable, TypeName type) {}
}
