package dev.kagari.engines.script.syntax;

import java.util.List;

/** A type as written: a path, and for {@code Int} its bounds. The unit type has the name {@code ()}. */
public record TypeName(NamePath path, List<Expr> bounds) {}
