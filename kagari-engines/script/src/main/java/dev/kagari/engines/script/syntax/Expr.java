package dev.kagari.engines.script.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression or a statement. The span of one that has a body is that of its keyword. */
public sealed interface Expr {
    SourceSpan span();

    /** A Boolean, Long, BigDecimal or String. */
    record Literal(SourceSpan span, Object value) implements Expr {}

    /** A string that may hold {@code {name}}, as literals and references. */
    record Template(SourceSpan span, List<Expr> parts) implements Expr {}

    record Reference(SourceSpan span, NamePath path) implements Expr {}

    record Unary(SourceSpan span, String operator, Expr operand) implements Expr {}

    record Binary(SourceSpan span, String operator, Expr left, Expr right) implements Expr {}

    record Cast(SourceSpan span, Expr value, TypeName type) implements Expr {}

    /** An assignment, whose operator is empty or that of a sum such as {@code +=}. */
    record Assign(SourceSpan span, String operator, NamePath target, Expr value) implements Expr {}

    record Call(
            SourceSpan span, NamePath function, @Nullable TypeName type, List<Expr> arguments) implements Expr {}

    record MethodCall(SourceSpan span, Expr receiver, Name method, List<Expr> arguments) implements Expr {}

    record Let(
            SourceSpan span,
            Name name,
            boolean mutable,
            @Nullable TypeName type,
            Expr value) implements Expr {}

    record Block(
            SourceSpan span,
            List<Expr> statements,
            @Nullable Expr tail) implements Expr {}

    record If(
            SourceSpan span,
            Expr condition,
            Block then,
            @Nullable Expr otherwise) implements Expr {}

    record Match(SourceSpan span, Expr subject, List<MatchArm> arms) implements Expr {}

    /** A {@code while}, or with no condition, a {@code loop}. */
    record Loop(
            SourceSpan span, @Nullable Name label, @Nullable Expr condition, Block body) implements Expr {}

    record For(SourceSpan span, @Nullable Name label, Name variable, Expr from, Expr to, boolean inclusive, Block body)
            implements Expr {}

    record Break(
            SourceSpan span, @Nullable Name label, @Nullable Expr value) implements Expr {}

    record Continue(SourceSpan span, @Nullable Name label) implements Expr {}

    record Return(SourceSpan span, @Nullable Expr value) implements Expr {}

    record Say(
            SourceSpan span,
            @Nullable Expr who,
            @Nullable Expr voice,
            @Nullable NamePath render,
            Expr text) implements Expr {}

    record Choice(SourceSpan span, Name id, List<ChoiceArm> arms) implements Expr {}

    record Ask(SourceSpan span, Name id, Expr text) implements Expr {}

    record ChoiceArm(Expr text, @Nullable Expr guard, Expr value) {}

    record MatchArm(List<Case> cases, @Nullable Expr guard, Expr value) {}

    /** A pattern: a value, a name to bind, a range, or with neither end, {@code _}. */
    record Case(
            SourceSpan span, @Nullable Expr from, @Nullable Expr to, boolean range, boolean inclusive) {}
}
