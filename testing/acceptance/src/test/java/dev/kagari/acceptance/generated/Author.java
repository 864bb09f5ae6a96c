package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Echo;
import dev.kagari.acceptance.generated.Part.Ending;
import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Roll;
import dev.kagari.acceptance.generated.Part.Scene;
import dev.kagari.acceptance.generated.Part.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes a story from a seed, and later the new pieces of its patch. */
final class Author {
    final Random random;
    final Words words;
    final Plot plot;

    private final List<Part> readouts = new ArrayList<>();
    private int lastId;

    Author(long seed) {
        // Scrambled, because Random's first numbers are alike for neighbouring seeds.
        random = new Random(new Random(seed).nextLong());
        words = new Words(random);
        var shared = new Knot(++lastId, Knot.Kind.SHARED, new ArrayList<>());
        plot = new Plot(new ArrayList<>(), shared, new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        writeSharedTunnel();
        for (int left = 2 + random.nextInt(3); left > 0; left--) {
            Knot knot = addKnot(plot.knots().isEmpty() || !chance(30) ? Knot.Kind.KNOT : Knot.Kind.STITCH);
            for (int scenes = 2 + random.nextInt(2); scenes > 0; scenes--) {
                Scene scene = scene();
                if (chance(8)) {
                    gateFor(plot.knots().stream()
                                    .flatMap(done -> done.body().stream())
                                    .toList())
                            .ifPresent(gate -> plot.gates().put(scene.id(), gate));
                }
                knot.body().add(scene);
            }
        }
        addKnot(Knot.Kind.KNOT).body().addAll(List.of(sceneOf(takeReadouts()), narration(), ending()));
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    Knot addKnot(Knot.Kind kind) {
        var knot = new Knot(namedId(), kind, new ArrayList<>());
        plot.knots().add(knot);
        return knot;
    }

    /** The lines that show the decisions written since the last call. */
    List<Part> takeReadouts() {
        var taken = new ArrayList<>(readouts);
        readouts.clear();
        return taken;
    }

    /** A condition on one of the decisions in these parts. */
    Optional<Condition> gateFor(List<Part> earlier) {
        List<Part> decisions = Plot.within(earlier)
                .filter(part -> (part instanceof Menu menu && menu.hasVariable())
                        || (part instanceof Call call && call.isShared()))
                .toList();
        return decisions.isEmpty()
                ? Optional.empty()
                : Optional.of(new Condition(
                        words.any(decisions).id(), false, chance(50) ? "==" : "!=", 1 + random.nextInt(2)));
    }

    Scene scene() {
        List<Part> body = lines(Line.Role.NARRATION, 0, 2);
        if (chance(25)) {
            body.add(roll(words.any(List.of(Roll.Source.values()))));
        }
        switch (random.nextInt(12)) {
            case 0, 1, 2 -> body.addAll(yesOrNo(chance(65)));
            case 3, 4 -> body.addAll(weave(true));
            case 5, 6 -> body.addAll(sharedQuestion());
            case 7, 8 -> body.add(hub());
            case 9 -> body.addAll(pause());
            default -> body.addAll(lines(Line.Role.NARRATION, 1, 2));
        }
        body.addAll(lines(Line.Role.NARRATION, 0, 1));
        return sceneOf(body);
    }

    /** A scene that its variable tells apart from all others, whatever becomes of its words. */
    Scene sceneWithVariable() {
        List<Part> body = lines(Line.Role.NARRATION, 1, 2);
        body.addAll(yesOrNo(true));
        return sceneOf(body);
    }

    Ending ending() {
        return new Ending(newId());
    }

    Line line(Line.Role role) {
        return line(role, words.line());
    }

    Roll roll(Roll.Source source) {
        return new Roll(namedId(), source, words.any(List.of(20, 100, 100, 1000)));
    }

    /** One more option for a weave or a hub. */
    Arm armFor(Menu menu) {
        int value = 1 + menu.allArms().stream().mapToInt(Arm::value).max().orElse(0);
        List<Part> body = lines(Line.Role.RESPONSE, 0, 2);
        var arm = new Arm(optionId(words.option()), false, false, value, false, body);
        if (!menu.hasVariable() && chance(30)) {
            body.add(0, new Echo(newId(), arm.id()));
        }
        if (menu.kind() == Menu.Kind.WEAVE || chance(50)) {
            readOut(menu, arm);
        }
        return arm;
    }

    private Scene narration() {
        return sceneOf(lines(Line.Role.NARRATION, 1, 2));
    }

    private List<Part> yesOrNo(boolean hasVariable) {
        String topic = words.topic();
        Menu menu = menu(topicId(topic), Menu.Kind.WEAVE, hasVariable);
        int style = random.nextInt(4);
        for (String text : List.of("Yes", "No")) {
            List<Part> body = lines(Line.Role.RESPONSE, style < 2 ? 0 : 1, style < 2 ? 0 : 2);
            if (style == 1) {
                body.add(line(Line.Role.RESPONSE, text.equals("Yes") ? "So be it." : "As you wish."));
            }
            var arm = new Arm(optionId(text), false, false, menu.arms().size() + 1, false, body);
            menu.arms().add(arm);
            readOut(menu, arm);
        }
        return List.of(line(Line.Role.PROMPT, words.question(topic)), menu);
    }

    private List<Part> weave(boolean mayBranch) {
        Menu menu = menu(namedId(), Menu.Kind.WEAVE, chance(50));
        for (int left = 2 + random.nextInt(2); left > 0; left--) {
            Arm arm = armFor(menu);
            menu.arms().add(arm);
            if (mayBranch && chance(45)) {
                arm.body()
                        .addAll(
                                switch (random.nextInt(5)) {
                                    case 0 -> weave(false);
                                    case 1 -> yesOrNo(chance(50));
                                    case 2 -> sharedQuestion();
                                    default -> List.of(tunnel());
                                });
                arm.body().addAll(lines(Line.Role.RESPONSE, 0, 1));
            }
        }
        return List.of(chance(25) ? line(Line.Role.PROMPT, "What do you do?") : line(Line.Role.PROMPT), menu);
    }

    private Call tunnel() {
        List<Part> body = lines(Line.Role.NARRATION, 1, 2);
        if (chance(50)) {
            body.addAll(chance(50) ? weave(false) : sharedQuestion());
        }
        var tunnel = new Knot(namedId(), Knot.Kind.TUNNEL, body);
        readOut(Condition.readMoreThan(tunnel.id(), 0));
        return new Call(newId(), tunnel);
    }

    private List<Part> sharedQuestion() {
        String topic = words.topic();
        var call = new Call(topicId(topic), plot.shared());
        readOut(Condition.is(call.id(), 1));
        return List.of(line(Line.Role.PROMPT, words.question(topic)), call);
    }

    private void writeSharedTunnel() {
        plot.names().put(plot.shared().id(), "confirm");
        if (chance(30)) {
            plot.shared().body().add(line(Line.Role.PROMPT, "You weigh the matter."));
        }
        Menu menu = menu(namedId(), Menu.Kind.SHARED, false);
        menu.arms().add(new Arm(optionId("Yes"), true, false, 1, false, List.of()));
        menu.arms().add(new Arm(optionId("No"), true, false, 2, false, List.of()));
        plot.shared().body().add(menu);
    }

    private List<Part> pause() {
        Menu menu = menu(namedId(), Menu.Kind.PAUSE, false);
        menu.arms().add(new Arm(optionId(chance(70) ? "Continue" : "Wait"), chance(50), false, 1, false, List.of()));
        return List.of(line(Line.Role.PROMPT), menu);
    }

    private Loop hub() {
        Menu menu = menu(namedId(), Menu.Kind.HUB, false);
        boolean threads = chance(35);
        for (int left = 2 + random.nextInt(3); left > 0; left--) {
            Arm arm = armFor(menu);
            (threads && left > 2 ? menu.threaded() : menu.arms()).add(arm);
            if (chance(12)) {
                arm.body().addAll(sharedQuestion());
            }
        }
        if (chance(70)) {
            if (chance(60)) {
                List<Part> body = lines(Line.Role.RESPONSE, 0, 1);
                var arm = new Arm(optionId(words.option()), true, false, 0, chance(50), body);
                menu.arms().add(arm);
                readOut(new Condition(arm.id(), !arm.hasCounter(), ">", random.nextInt(2)));
            }
            menu.arms().add(new Arm(optionId("Leave"), chance(70), true, 0, false, lines(Line.Role.RESPONSE, 0, 1)));
        }
        Part prompt = chance(35) ? sequence() : line(Line.Role.PROMPT);
        var loop = new Loop(namedId(), chance(85) ? List.of(prompt, menu) : List.of(menu));
        if (chance(40)) {
            readOut(Condition.readMoreThan(loop.id(), 1 + random.nextInt(3)));
        }
        return loop;
    }

    private Sequence sequence() {
        return new Sequence(
                namedId(),
                Stream.generate(() -> line(Line.Role.PROMPT).id()).limit(3).toList());
    }

    private void readOut(Menu menu, Arm arm) {
        readOut(menu.hasVariable() ? Condition.is(menu.id(), arm.value()) : Condition.readMoreThan(arm.id(), 0));
    }

    private void readOut(Condition condition) {
        Line line = line(Line.Role.READOUT);
        plot.gates().put(line.id(), condition);
        readouts.add(line);
    }

    private List<Part> lines(Line.Role role, int least, int most) {
        var lines = new ArrayList<Part>();
        for (int left = least + random.nextInt(most - least + 1); left > 0; left--) {
            lines.add(line(role));
        }
        return lines;
    }

    private Line line(Line.Role role, String text) {
        var line = new Line(newId(), role);
        plot.texts().put(line.id(), text);
        return line;
    }

    private Scene sceneOf(List<Part> body) {
        return new Scene(namedId(), body);
    }

    private static Menu menu(int id, Menu.Kind kind, boolean hasVariable) {
        return new Menu(id, kind, hasVariable, new ArrayList<>(), new ArrayList<>());
    }

    private int optionId(String text) {
        int id = namedId();
        plot.texts().put(id, text);
        return id;
    }

    private int topicId(String topic) {
        int id = newId();
        plot.names().put(id, topic.replace(' ', '_'));
        return id;
    }

    private int namedId() {
        int id = newId();
        plot.names().put(id, words.name());
        return id;
    }

    private int newId() {
        return ++lastId;
    }
}
