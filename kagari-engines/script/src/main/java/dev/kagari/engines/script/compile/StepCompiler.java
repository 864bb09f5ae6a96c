package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static dev.kagari.engines.script.run.Type.Basic.SCREEN;
import static dev.kagari.engines.script.run.Type.Basic.STR;
import static dev.kagari.engines.script.run.Type.Basic.UNIT;
import static java.util.stream.Collectors.joining;

import dev.kagari.engines.script.compile.Emitter.Label;
import dev.kagari.engines.script.run.Instruction;
import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.Name;
import dev.kagari.engines.script.syntax.NamePath;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks and compiles lines, choices and questions, and gives them the IDs by which saves know them. */
final class StepCompiler {
    private final BodyCompiler body;
    private final Map<String, List<SourceSpan>> linesByText = new HashMap<>();
    private final Set<String> ids = new HashSet<>();

    StepCompiler(BodyCompiler body) {
        this.body = body;
    }

    Type template(Expr.Template template) {
        for (Expr part : template.parts()) {
            Type type = body.value(part, null);
            if (type == SCREEN || type == UNIT) {
                body.error(part.span(), "A `" + type.label() + "` cannot be shown as text. Leave it out.");
            }
        }
        body.out.emit(Op.JOIN, template.parts().size(), 1 - template.parts().size(), template.span());
        return STR;
    }

    Type say(Expr.Say say) {
        body.requireStory(say.span(), "take a step");
        body.valueOrUnit(say.who(), say.who() == null ? UNIT : STR, say.span());
        body.valueOrUnit(say.voice(), say.voice() == null ? UNIT : STR, say.span());
        body.value(say.text(), STR);
        if (say.render() != null) {
            render(say.render());
        }
        String wording = wording(say.text());
        List<SourceSpan> alike = linesByText.computeIfAbsent(wording, text -> new ArrayList<>());
        alike.add(say.span());
        String speaker = say.who() == null ? null : fixedText(say.who());
        body.out.emit(
                Op.SAY,
                0,
                new Instruction.Say(speaker, wording, written(say.text()), alike.size(), alike),
                -2,
                say.span());
        return UNIT;
    }

    Type ask(Expr.Ask ask) {
        body.requireStory(ask.span(), "take a step");
        body.value(ask.text(), STR);
        body.out.emit(Op.ASK, 0, new Instruction.Ask(id(ask.id()), written(ask.text())), 0, ask.span());
        return STR;
    }

    Type choice(Expr.Choice choice, @Nullable Type wanted) {
        SourceSpan span = choice.span();
        Emitter out = body.out;
        body.requireStory(span, "take a step");
        if (choice.arms().isEmpty()) {
            return body.error(span, "A choice needs at least one arm, such as `\"Go on.\" => 0`.");
        }
        choice.arms().forEach(this::offer);
        out.emit(
                Op.CHOOSE, choice.arms().size(), menu(choice), 1 - choice.arms().size(), span);
        int taken = body.locals.declare("_", Type.I64, false);
        out.store(taken, span);
        int depth = out.depth();
        var end = new Label();
        Type type = NEVER;
        for (int i = 0; i < choice.arms().size(); i++) {
            Expr value = choice.arms().get(i).value();
            var next = new Label();
            out.setDepth(depth);
            out.load(taken, span);
            out.push((long) i, span);
            out.compare("==", span);
            out.jumpIfFalse(next, span);
            type = body.join(type, body.value(value, wanted), value.span());
            out.jump(end, span);
            out.place(next);
        }
        out.place(end);
        return type;
    }

    /** Leaves an arm's text on the stack, or a unit if its guard hides it. */
    private void offer(Expr.ChoiceArm arm) {
        SourceSpan span = arm.text().span();
        if (arm.guard() == null) {
            body.value(arm.text(), STR);
            return;
        }
        var hidden = new Label();
        var end = new Label();
        body.value(arm.guard(), Type.Basic.BOOL);
        body.out.jumpIfFalse(hidden, span);
        body.value(arm.text(), STR);
        body.out.jump(end, span);
        body.out.setDepth(body.out.depth() - 1);
        body.out.place(hidden);
        body.unit(span);
        body.out.place(end);
    }

    private Instruction.Menu menu(Expr.Choice choice) {
        String id = id(choice.id());
        var arms = new ArrayList<Instruction.Arm>();
        var variants = new HashSet<String>();
        for (Expr.ChoiceArm arm : choice.arms()) {
            String variant = variantOf(arm.value());
            if (variant != null && !variants.add(variant)) {
                body.error(
                        arm.value().span(),
                        "Two arms have the value `" + variant
                                + "`, so a save could not tell them apart. Give each its own variant.");
            }
            arms.add(new Instruction.Arm(
                    id + "/" + (variant == null ? "#" + arms.size() : variant),
                    variant != null,
                    variant == null && outcome(arm.value()) instanceof Expr.Literal literal
                            ? literal.value().toString()
                            : null,
                    fixedText(arm.text())));
        }
        return new Instruction.Menu(id, arms);
    }

    private @Nullable String variantOf(Expr value) {
        if (!(outcome(value) instanceof Expr.Reference reference) || body.locals.find(reference.path()) != null) {
            return null;
        }
        Symbol symbol = body.compiler.names.find(body.module, reference.path(), false);
        if (symbol instanceof Symbol.Global constant && !constant.item.mutable()) {
            return body.compiler.value(constant).orElse(null) instanceof Type.Variant variant ? variant.path() : null;
        }
        return symbol instanceof Symbol.Variant variant ? variant.path() : null;
    }

    /** What an arm ends in, so that putting statements before its value leaves its ID alone. */
    private static Expr outcome(Expr value) {
        if (!(value instanceof Expr.Block block) || block.tail() == null) {
            return value;
        }
        Expr tail = outcome(block.tail());
        boolean isLocal = tail instanceof Expr.Reference reference
                && block.statements().stream()
                        .anyMatch(statement -> statement instanceof Expr.Let let
                                && let.name().text().equals(reference.path().text()));
        return isLocal ? value : tail;
    }

    /** A line's text as written, near enough to tell which lines are alike. */
    private static String wording(Expr text) {
        if (text instanceof Expr.Template template) {
            return template.parts().stream().map(StepCompiler::wording).collect(Collectors.joining());
        }
        return text instanceof Expr.Literal literal ? literal.value().toString().strip() : "{}";
    }

    private static String written(Expr text) {
        if (text instanceof Expr.Template template) {
            return template.parts().stream().map(StepCompiler::written).collect(Collectors.joining());
        } else if (text instanceof Expr.Reference variable) {
            List<Name> path = variable.path().names();
            return "{" + path.get(path.size() - 1).text() + "}";
        }
        return text instanceof Expr.Literal literal ? literal.value().toString() : "…";
    }

    private String id(Name id) {
        if (!ids.add(id.text())) {
            body.error(id.span(), "The id \"" + id.text() + "\" is used twice in this function. Give each its own.");
        }
        return body.routine.path() + "/" + id.text();
    }

    private void render(NamePath path) {
        Symbol symbol = body.compiler.names.require(body.module, path, false);
        if (symbol instanceof Symbol.Fn function && function.item.constant()) {
            Symbol.Signature signature = body.compiler.signature(function);
            if (signature.result() == SCREEN && signature.routine().parameters().equals(List.of(SCREEN))) {
                body.compiler.noteRender(function);
                body.out.emit(Op.RENDER, 0, signature.routine(), 0, path.span());
                return;
            }
        }
        if (symbol != null) {
            body.error(
                    path.span(),
                    String.format(
                            "`%s` is not a render. Declare it as `const fn %s(screen: Screen) -> Screen`.",
                            path.text(), path.last().text()));
        }
    }

    private static @Nullable String fixedText(Expr text) {
        List<Expr> parts = text instanceof Expr.Template template ? template.parts() : List.of(text);
        return parts.stream().allMatch(Expr.Literal.class::isInstance)
                ? parts.stream()
                        .map(part -> ((Expr.Literal) part).value().toString())
                        .collect(joining())
                        .strip()
                : null;
    }
}
