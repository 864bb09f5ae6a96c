package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Echo;
import dev.kagari.acceptance.generated.Part.Line;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Roll;
import dev.kagari.acceptance.generated.Part.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One step of a game as the model plays it, with no engine. It never changes once it has been returned. */
final class Moment {
    final Flow flow;

    private Place place;
    private final Map<Integer, Integer> variables = new HashMap<>();
    private final Map<Integer, Integer> readCounts = new HashMap<>();
    private final List<Place> rolls = new ArrayList<>();
    private final List<Selection> selections = new ArrayList<>();

    private Moment(Flow flow, Place place) {
        this.flow = flow;
        this.place = place;
    }

    static Moment first(Flow flow) {
        return new Moment(flow, flow.start).runToStep();
    }

    Place place() {
        return place;
    }

    boolean isEnd() {
        return place.equals(Place.END);
    }

    boolean isMenu() {
        return !isEnd() && part() instanceof Menu;
    }

    boolean isLine() {
        return !isEnd() && !isMenu();
    }

    boolean isPause() {
        return isMenu() && ((Menu) part()).kind() == Menu.Kind.PAUSE;
    }

    /** Whether nothing is left to choose, as when a carried game meets a menu again that it has used up. */
    boolean isStuck() {
        return isMenu() && offered().isEmpty();
    }

    Part part() {
        return flow.at(place).part();
    }

    int variable(int owner) {
        return variables.getOrDefault(owner, 0);
    }

    List<Place> rolls() {
        return rolls;
    }

    List<Selection> selections() {
        return selections;
    }

    List<Arm> offered() {
        return ((Menu) part())
                .allArms().stream()
                        .filter(arm -> (arm.sticky() || !readCounts.containsKey(arm.id())) && passes(arm.id()))
                        .toList();
    }

    /** Whether the part has no gate, or an open one. */
    boolean passes(int id) {
        Condition gate = flow.plot.gates().get(id);
        return gate == null
                || gate.holds((gate.isReadCount() ? readCounts : variables).getOrDefault(gate.subject(), 0));
    }

    /** The options of a menu, or the words that a line may have. A sequence's turn is no decision, so any will do. */
    List<String> texts() {
        if (isEnd()) {
            return List.of();
        }
        Stream<Integer> ids = Stream.of(place.part());
        if (isMenu()) {
            ids = offered().stream().map(Arm::id);
        } else if (part() instanceof Sequence sequence) {
            ids = sequence.texts().stream();
        } else if (part() instanceof Echo echo) {
            ids = Stream.of(echo.arm());
        }
        return ids.map(flow.plot::text).toList();
    }

    boolean looksLike(Shown shown) {
        return switch (shown.kind()) {
            case LINE -> isLine() && texts().containsAll(shown.texts());
            case MENU -> isMenu() && texts().equals(shown.texts());
            case END -> isEnd();
            case ERROR -> isStuck();
        };
    }

    /** Goes past the line, or past the whole menu without choosing. */
    Moment next() {
        return resume(flow, flow.at(place).next());
    }

    Moment choose(Arm arm) {
        var menu = (Menu) part();
        Moment next = copy(flow, flow.at(place).inner().get(arm.id()));
        next.selections.add(new Selection(place, arm.id(), isPause()));
        next.readCounts.merge(arm.id(), 1, Integer::sum);
        if (menu.hasVariable() || menu.kind() == Menu.Kind.SHARED) {
            next.variables.put(menu.hasVariable() ? menu.id() : place.caller(), arm.value());
        } else if (arm.hasCounter()) {
            next.variables.merge(arm.id(), 1, Integer::sum);
        }
        return next.runToStep();
    }

    Optional<Arm> offered(int arm) {
        return offered().stream().filter(one -> one.id() == arm).findFirst();
    }

    /** The first step from a place in any version, with all that has been decided so far. */
    Moment resume(Flow version, Place from) {
        return copy(version, from).runToStep();
    }

    /** The same state at the same place of another version, where the place may offer nothing. */
    Moment in(Flow version) {
        return copy(version, place);
    }

    private Moment copy(Flow version, Place at) {
        var copy = new Moment(version, at);
        copy.variables.putAll(variables);
        copy.readCounts.putAll(readCounts);
        copy.rolls.addAll(rolls);
        copy.selections.addAll(selections);
        return copy;
    }

    private Moment runToStep() {
        while (!isEnd() && !isStep()) {
            Flow.Point point = flow.at(place);
            Part part = point.part();
            if (part instanceof Roll) {
                rolls.add(place);
            }
            readCounts.merge(part instanceof Call call ? call.tunnel().id() : part.id(), 1, Integer::sum);
            place = passes(part.id()) ? point.inner().getOrDefault(part.id(), point.next()) : point.next();
        }
        return this;
    }

    private boolean isStep() {
        Part part = part();
        if (part instanceof Menu menu) {
            // A fallback is once-only too.
            return !offered().isEmpty() || !menu.hasFallback() || readCounts.containsKey(menu.id());
        }
        return (part instanceof Line && passes(part.id())) || part instanceof Echo || part instanceof Sequence;
    }

    @Override
    public String toString() {
        if (isEnd()) {
            return "the end";
        }
        return (isMenu() ? "menu " : "line ") + texts() + " in " + flow.knotAt(place)
                + (place.caller() == 0 ? "" : " for " + flow.plot.name(place.caller()));
    }
}
