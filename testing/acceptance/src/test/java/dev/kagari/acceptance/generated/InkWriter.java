package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Roll;
import dev.kagari.acceptance.generated.Part.Scene;
import dev.kagari.acceptance.generated.Part.Sequence;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a plot as ink source and, with no compiler, as the JSON that the source compiles to. */
final class InkWriter {
    record Written(String source, String json) {}

    static final String EXTERNAL = "check";

    /** No part has this identity, nor its negative. A menu's negative stands for the knot of its thread. */
    private static final int DIE = Integer.MAX_VALUE;

    private final Plot plot;
    private final Map<Integer, String> addresses = new HashMap<>();
    private final Map<Integer, InkContainer> containers = new HashMap<>();
    private final StringBuilder source = new StringBuilder();
    private final InkContainer root = new InkContainer();
    private InkWeave weave = new InkWeave();

    private InkWriter(Plot plot) {
        this.plot = plot;
    }

    static Written write(Plot plot) {
        return new InkWriter(plot).write();
    }

    private Written write() {
        findAddresses();
        InkContainer globals = InkContainer.of("ev").named("global decl");
        for (String name : Stream.concat(Stream.of("answer"), plot.variableNames().stream())
                .toList()) {
            source.append("VAR ").append(name).append(" = 0\n");
            globals.add(0, Map.of("VAR=", name));
        }
        InkCode begin = divert(plot.knots().get(0).id());
        source.append("EXTERNAL " + EXTERNAL + "(what)\n")
                .append(begin.source())
                .append('\n');
        root.add(
                InkContainer.of(begin.compiled().get(0), InkContainer.of("done").named("g-0")), "done");
        writeKnots();
        for (Knot tunnel : plot.tunnels()) {
            root.with(knot(tunnel.id(), "=== %s ===", () -> {
                write(tunnel.body(), 1);
                add(InkCode.of("->->", "ev", "void", "/ev", "->->"));
            }));
        }
        plot.all(Loop.class).filter(loop -> !hub(loop).threaded().isEmpty()).forEach(this::writeThread);
        source.append("\n=== function die(sides) ===\n~ return RANDOM(1, sides)\n");
        InkContainer die =
                InkContainer.of(Map.of("temp=", "sides"), "ev", 1, Map.of("VAR?", "sides"), "rnd", "/ev", "~ret", "\n");
        containers.put(DIE, die);
        root.with(die.named("die")).with(globals.add("/ev", "end"));
        return new Written(source.toString(), InkJson.write(root, containers));
    }

    private void findAddresses() {
        String parent = "";
        for (Knot knot :
                Stream.concat(plot.knots().stream(), plot.tunnels().stream()).toList()) {
            String name = plot.name(knot.id());
            parent = knot.kind() == Knot.Kind.STITCH ? parent : name;
            String address = knot.kind() == Knot.Kind.STITCH ? parent + "." + name : name;
            addresses.put(knot.id(), address);
            // The tunnels come last, so they correct what their callers put here for their parts.
            Plot.within(knot.body()).forEach(part -> {
                addresses.put(part.id(), address + "." + plot.name(part.id()));
                if (part instanceof Menu menu) {
                    String thread = plot.name(menu.id());
                    addresses.put(-menu.id(), thread);
                    menu.arms().forEach(arm -> addresses.put(arm.id(), address + "." + plot.name(arm.id())));
                    menu.threaded().forEach(arm -> addresses.put(arm.id(), thread + "." + plot.name(arm.id())));
                }
            });
        }
    }

    private void writeKnots() {
        InkContainer parent = root;
        for (int i = 0; i < plot.knots().size(); i++) {
            Knot knot = plot.knots().get(i);
            boolean isStitch = knot.kind() == Knot.Kind.STITCH;
            InkCode last =
                    i + 1 < plot.knots().size() ? divert(plot.knots().get(i + 1).id()) : InkCode.of("-> END", "end");
            InkContainer written = knot(knot.id(), isStitch ? "= %s" : "=== %s ===", () -> {
                write(knot.body(), 1);
                add(last);
            });
            (isStitch ? parent : root).with(written);
            parent = isStitch ? parent : written;
        }
    }

    private void writeThread(Loop loop) {
        Menu hub = hub(loop);
        root.with(knot(-hub.id(), "=== %s ===", () -> hub.threaded().forEach(arm -> writeHubArm(hub, arm, loop))));
    }

    private InkContainer knot(int id, String heading, Runnable body) {
        String name = plot.name(Math.abs(id));
        source.append('\n').append(heading.replace("%s", name)).append('\n');
        weave = new InkWeave();
        body.run();
        InkContainer knot = new InkContainer().named(name);
        knot.content.addAll(weave.finish());
        knot.flags = plot.isCounted(id) ? InkContainer.COUNT_VISITS : 0;
        containers.put(id, knot);
        return knot;
    }

    private void write(List<Part> parts, int depth) {
        for (Part part : parts) {
            if (part instanceof Line) {
                InkCode text = InkCode.text(plot.text(part.id()));
                add(InkCode.line(isGated(part.id()) ? InkCode.conditional(gate(part.id()), text) : text));
            } else if (part instanceof Sequence sequence) {
                add(InkCode.line(InkCode.sequence(
                        sequence.texts().stream().map(plot::text).toList())));
            } else if (part instanceof Roll roll) {
                // A statement that calls a function ends a line, in case the function printed.
                add(InkCode.line(InkCode.assign(plot.name(roll.id()), draw(roll))));
            } else if (part instanceof Scene scene) {
                writeScene(scene);
            } else if (part instanceof Loop loop) {
                writeLoop(loop);
            } else if (part instanceof Menu menu) {
                menu.arms().forEach(arm -> writeArm(menu, arm, depth));
                gather(depth, new InkContainer());
            } else if (part instanceof Call call) {
                int tunnel = call.tunnel().id();
                add(InkCode.of("-> " + addresses.get(tunnel) + " ->", new InkContainer.Reference("->t->", tunnel)));
                if (call.isShared()) {
                    add(InkCode.assign(plot.name(call.id()), InkCode.variable("answer")));
                }
            }
        }
    }

    private void writeScene(Scene scene) {
        if (isGated(scene.id())) {
            InkCode gate = gate(scene.id());
            InkCode closed = InkCode.of("not (" + gate.source() + ")", gate, "!");
            add(InkCode.line(InkCode.conditional(closed, divert(scene.id()))));
        }
        write(scene.body(), 1);
        if (isGated(scene.id())) {
            gather(1, counted(scene.id(), false).named(plot.name(scene.id())));
        }
    }

    private void writeLoop(Loop loop) {
        Menu hub = hub(loop);
        gather(1, counted(loop.id(), false).named(plot.name(loop.id())));
        write(loop.body().subList(0, loop.body().size() - 1), 1);
        if (!hub.threaded().isEmpty()) {
            add(InkCode.of("<- " + addresses.get(-hub.id()), "thread", new InkContainer.Reference("->", -hub.id())));
        }
        hub.arms().forEach(arm -> writeHubArm(hub, arm, loop));
        if (hub.hasFallback()) {
            InkContainer body = counted(hub.id(), true);
            InkCode fallback = InkCode.fallback(body);
            source.append("* ").append(fallback.source()).append('\n');
            weave.addChoice(1, fallback.compiled(), body);
        }
        gather(1, new InkContainer());
    }

    private void writeHubArm(Menu hub, Arm arm, Loop loop) {
        writeArm(hub, arm, 1);
        if (!arm.exit()) {
            add(divert(loop.id()));
        }
    }

    private void writeArm(Menu menu, Arm arm, int depth) {
        InkContainer body = counted(arm.id(), !arm.sticky());
        InkCode condition = isGated(arm.id()) ? gate(arm.id()) : InkCode.of("");
        InkCode option = arm.echoes()
                ? InkCode.echoedOption(plot.text(arm.id()), condition, arm.sticky(), body)
                : InkCode.bracketedOption(plot.text(arm.id()), condition, arm.sticky(), body);
        source.append((arm.sticky() ? "+ " : "* ").repeat(depth))
                .append(plot.isCounted(arm.id()) ? "(" + plot.name(arm.id()) + ") " : "")
                .append(isGated(arm.id()) ? "{" + condition.source() + "} " : "")
                .append(option.source())
                .append('\n');
        weave.addChoice(depth, option.compiled(), body);
        if (menu.hasVariable() || menu.kind() == Menu.Kind.SHARED) {
            add(InkCode.assign(menu.hasVariable() ? plot.name(menu.id()) : "answer", InkCode.number(arm.value())));
        } else if (arm.hasCounter()) {
            String counter = plot.name(arm.id());
            add(InkCode.assign(counter, InkCode.binary(InkCode.variable(counter), "+", InkCode.number(1))));
        }
        write(arm.body(), depth + 1);
    }

    private void gather(int depth, InkContainer gather) {
        source.append("- ".repeat(depth).trim())
                .append(gather.name.isEmpty() ? "" : " (" + gather.name + ")")
                .append('\n');
        weave.addGather(depth, gather);
    }

    private InkContainer counted(int id, boolean always) {
        var container = new InkContainer();
        container.flags =
                InkContainer.COUNT_AT_START_ONLY | (always || plot.isCounted(id) ? InkContainer.COUNT_VISITS : 0);
        containers.put(id, container);
        return container;
    }

    private InkCode draw(Roll roll) {
        int sides = roll.sides();
        String what = plot.name(roll.id()).replace('_', ' ');
        var external = new LinkedHashMap<String, Object>(Map.of("x()", EXTERNAL));
        external.put("exArgs", 1);
        return switch (roll.source()) {
            case DIRECT -> InkCode.of("RANDOM(1, " + sides + ")", 1, sides, "rnd");
            case FUNCTION -> InkCode.of("die(" + sides + ")", sides, new InkContainer.Reference("f()", DIE));
            case EXTERNAL -> InkCode.of(EXTERNAL + "(\"" + what + "\")", "str", "^" + what, "/str", external);
        };
    }

    private boolean isGated(int id) {
        return plot.gates().containsKey(id);
    }

    private InkCode gate(int id) {
        Condition gate = plot.gates().get(id);
        InkCode subject = gate.isReadCount()
                ? InkCode.of(addresses.get(gate.subject()), new InkContainer.Reference("CNT?", gate.subject()))
                : InkCode.variable(plot.name(gate.subject()));
        return gate.isReadCount() && gate.value() == 0
                ? subject
                : InkCode.binary(subject, gate.operator(), InkCode.number(gate.value()));
    }

    private InkCode divert(int target) {
        return InkCode.of("-> " + addresses.get(target), new InkContainer.Reference("->", target));
    }

    private void add(InkCode code) {
        source.append("    ").append(code.source()).append('\n');
        weave.add(code.compiled());
    }

    private static Menu hub(Loop loop) {
        return (Menu) loop.body().get(loop.body().size() - 1);
    }
}
