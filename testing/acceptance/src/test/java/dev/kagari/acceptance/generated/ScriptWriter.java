package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Echo;
import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Roll;
import dev.kagari.acceptance.generated.Part.Scene;
import dev.kagari.acceptance.generated.Part.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a plot as a script. Counters stand in for read counts, and the dice function for externals. */
final class ScriptWriter {
    private final Plot plot;
    private final StringBuilder functions = new StringBuilder();
    private final Set<String> declarations = new TreeSet<>();
    private int indent;

    private ScriptWriter(Plot plot) {
        this.plot = plot;
    }

    static String write(Plot plot) {
        return new ScriptWriter(plot).write();
    }

    /** The name that the game knows a variable by. */
    static String path(String variable) {
        return "crate::" + variable.toUpperCase(Locale.ROOT);
    }

    private String write() {
        plot.variableNames().forEach(this::declare);
        add("#[entry]");
        block("fn main()", () -> add(plot.name(plot.knots().get(0).id()) + "();"));
        for (int i = 0; i < plot.knots().size(); i++) {
            function(plot.knots().get(i), plot.knots().stream().skip(i + 1L).findFirst());
        }
        plot.tunnels().forEach(tunnel -> function(tunnel, Optional.empty()));
        block("fn die() -> i64", () -> add("rng_choose::<Int<1, 1000>>() as i64"));
        return String.join("\n", declarations) + "\n\n" + functions;
    }

    private void function(Knot knot, Optional<Knot> next) {
        block("fn " + plot.name(knot.id()) + "()", () -> {
            countIfRead(knot.id());
            write(knot.body());
            next.ifPresent(following -> add(plot.name(following.id()) + "();"));
        });
    }

    private void write(List<Part> parts) {
        for (Part part : parts) {
            if (plot.gates().containsKey(part.id())) {
                block("if " + gate(part.id()), () -> write(part));
            } else {
                write(part);
            }
        }
    }

    private void write(Part part) {
        if (part instanceof Line) {
            say(part.id());
        } else if (part instanceof Echo echo) {
            say(echo.arm());
        } else if (part instanceof Sequence sequence) {
            block("match " + counter(part.id()), () -> {
                for (int i = 0; i < sequence.texts().size(); i++) {
                    int text = sequence.texts().get(i);
                    block((i + 1 < sequence.texts().size() ? String.valueOf(i) : "_") + " =>", () -> say(text));
                }
            });
            add(counter(part.id()) + " += 1;");
        } else if (part instanceof Roll roll) {
            String draw = roll.source() == Roll.Source.DIRECT
                    ? "rng_choose::<Int<1, " + roll.sides() + ">>() as i64"
                    : "die()";
            add(variable(roll.id()) + " = " + draw + ";");
        } else if (part instanceof Scene scene) {
            write(scene.body());
        } else if (part instanceof Loop loop) {
            block("loop", () -> {
                countIfRead(loop.id());
                write(loop.body());
            });
        } else if (part instanceof Menu menu) {
            writeMenu(menu);
        } else if (part instanceof Call call) {
            add(plot.name(call.tunnel().id()) + "();");
            if (call.isShared()) {
                add(variable(call.id()) + " = " + declare("answer") + ";");
            }
        }
    }

    private void writeMenu(Menu menu) {
        if (menu.hasFallback()) {
            String any = menu.allArms().stream().map(arm -> guard(menu, arm)).collect(Collectors.joining(" || "));
            block("if !(" + any + ")", () -> add("break;"));
        }
        if (hasVariants(menu)) {
            String variants = menu.allArms().stream().map(arm -> type(arm.id())).collect(Collectors.joining(", "));
            declarations.add("enum " + type(menu.id()) + " { " + variants + " }");
        }
        add("match choice!(id = \"" + plot.name(menu.id()) + "\",");
        for (Arm arm : menu.allArms()) {
            String guard = guard(menu, arm);
            add("    \"%s\"%s => %s,"
                    .formatted(plot.text(arm.id()), guard.isEmpty() ? "" : " if " + guard, value(menu, arm)));
        }
        block(")", () -> {
            menu.allArms().forEach(arm -> block(value(menu, arm) + " =>", () -> writeArm(menu, arm)));
            if (!hasVariants(menu)) {
                add("_ => {}");
            }
        });
    }

    private void writeArm(Menu menu, Arm arm) {
        if (menu.hasVariable() || menu.kind() == Menu.Kind.SHARED) {
            add((menu.hasVariable() ? variable(menu.id()) : declare("answer")) + " = " + arm.value() + ";");
        } else if (arm.hasCounter()) {
            add(variable(arm.id()) + " += 1;");
        }
        if (isUsedUp(menu, arm) || plot.isCounted(arm.id())) {
            add(counter(arm.id()) + " += 1;");
        }
        write(arm.body());
        if (arm.exit()) {
            add("break;");
        }
    }

    /** A third of the weaves have plain numbers for values, so their arms have no stable IDs. */
    private static boolean hasVariants(Menu menu) {
        return menu.kind() != Menu.Kind.WEAVE || menu.id() % 3 != 0;
    }

    private static boolean isUsedUp(Menu menu, Arm arm) {
        return menu.kind() == Menu.Kind.HUB && !arm.sticky() && !arm.exit();
    }

    private String value(Menu menu, Arm arm) {
        return hasVariants(menu) ? type(menu.id()) + "::" + type(arm.id()) : String.valueOf(arm.value());
    }

    private String guard(Menu menu, Arm arm) {
        var tests = new ArrayList<String>();
        if (isUsedUp(menu, arm)) {
            tests.add(counter(arm.id()) + " == 0");
        }
        if (plot.gates().containsKey(arm.id())) {
            tests.add(gate(arm.id()));
        }
        return String.join(" && ", tests);
    }

    private String gate(int id) {
        Condition gate = plot.gates().get(id);
        String subject = gate.isReadCount() ? counter(gate.subject()) : variable(gate.subject());
        return subject + " " + gate.operator() + " " + gate.value();
    }

    private void countIfRead(int id) {
        if (plot.isCounted(id)) {
            add(counter(id) + " += 1;");
        }
    }

    private String counter(int id) {
        return declare("seen_" + plot.name(id));
    }

    private String variable(int id) {
        return declare(plot.name(id));
    }

    private String declare(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        declarations.add("static mut " + upper + ": i64 = 0;");
        return upper;
    }

    private String type(int id) {
        return Stream.of(plot.name(id).split("_", -1))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
    }

    private void say(int id) {
        add("s!(\"" + plot.text(id) + "\");");
    }

    private void block(String head, Runnable body) {
        add(head + " {");
        indent++;
        body.run();
        indent--;
        add("}");
    }

    private void add(String line) {
        functions.append("    ".repeat(indent)).append(line).append('\n');
    }
}
