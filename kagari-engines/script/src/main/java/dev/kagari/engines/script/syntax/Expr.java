package dev.kagari.engines.script.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression or a statement. The span of one that has a body is that of its keyword. */
public sealed interface Expr {
    Span span();

    /** A Boolean, Long, BigDecimal or String. */
    record Literal(Span span, Object value) implements Expr {}

    /** A string that may hold {@code {name}}, as literals and references. */
    record Template(Span span, List<Expr> parts) implements Expr {}

    record Reference(Span span, NamePath path) implements Expr {}

    record Unary(Span span, String operator, Expr operand) implements Expr {}

    record Binary(Span span, String operator, Expr left, Expr right) implements Expr {}

    record Cast(Span span, Expr value, TypeName type) implements Expr {}

    /** An assignment, whose operator is empty or that of a sum such as {@code +=}. */
    record Assign(Span span, String operator, NamePath target, Expr value) implements Expr {}

    record Call(Span span, NamePath function, @Nullable TypeName type, List<Expr> arguments) implements Expr {}

    record MethodCall(Span span, Expr receiver, Name method, List<Expr> arguments) implements Expr {}

    record Let(
            Span span, Name name, boolean mutable, @Nullable TypeName type, Expr value) implements Expr {}

    record Block(Span span, List<Expr> statements, @Nullable Expr tail) implements Expr {}

    record If(
            Span span, Expr condition, Block then, @Nullable Expr otherwise) implements Expr {}

    record Match(Span span, Expr subject, List<MatchArm> arms) implements Expr {}

    /** A {@code while}, or with no condition, a {@code loop}. */
    record Loop(Span span, @Nullable Name label, @Nullable Expr condition, Block body) implements Expr {}

    record For(Span span, @Nullable Name label, Name variable, Expr from, Expr to, boolean inclusive, Block body)
            implements Expr {}

    record Break(Span span, @Nullable Name label, @Nullable Expr value) implements Expr {}

    record Continue(Span span, @Nullable Name label) implements Expr {}

    record Return(Span span, @Nullable Expr value) implements Expr {}

    record Say(
            Span span,
            @Nullable Expr who,
            @Nullable Expr voice,
            @Nullable NamePath render,
            Expr text) implements Expr {}

    record Choice(Span span, Name id, List<ChoiceArm> arms) implements Expr {}

    record Ask(Span span, Name id, Expr text) implements Expr {}

    record ChoiceArm(Expr text, @Nullable Expr guard, Expr value) {}

    record MatchArm(List<Case> cases, @Nullable Expr guard, Expr value) {}

    /** A pattern: a value, a name to bind, a range, or with neither end, {@code _}. */
    record Case(Span span, @Nullable Expr from, @Nullable Expr to, boolean range, boolean inclusive) {}
}
