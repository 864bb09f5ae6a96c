package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Menu;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a save rightly belongs in the patched story, worked out from the hidden identities alone. */
final class Truth {
    private final Patch patch;
    private final Save save;
    private final Moment saved;
    private final Flow after;

    Truth(Patch patch, Save save) {
        this.patch = patch;
        this.save = save;
        saved = save.moment();
        after = patch.after();
    }

    /** Whether the saved step is still there, can be recognised, and has something to offer. */
    boolean placeExists() {
        if (saved.isEnd()) {
            return true;
        } else if (!after.has(saved.place()) || (saved.isLine() && patch.linesUnrecognisable())) {
            return false;
        }
        Moment resumed = saved.resume(after, saved.place());
        return resumed.place().equals(saved.place()) && !resumed.isStuck();
    }

    /** Whether a script's rules promise a load: the same choices, in the same functions, lead to the saved step. */
    boolean pathIsUntouched() {
        Place place = saved.isEnd() ? save.steps().get(save.steps().size() - 2).place() : saved.place();
        return placeExists()
                && !patch.isRevisedTranslation()
                && !patch.detached().contains(place.part())
                && Stream.concat(saved.selections().stream().map(Selection::menu), Stream.of(place))
                        .allMatch(one ->
                                patch.keeps(one) && patch.before().knotAt(one).equals(after.knotAt(one)))
                && replay().stream()
                        .anyMatch(step ->
                                step.place().equals(place) && step.selections().equals(saved.selections()));
    }

    /** Every right result of a load: each right place, with the saved state or with the one that replay reaches. */
    List<Moment> landings() {
        var landings = new ArrayList<Moment>();
        if (saved.isEnd()) {
            landings.add(saved.resume(after, patch.before().ending()));
        } else if (after.has(saved.place())) {
            landings.add(saved.resume(after, saved.place()));
        }
        if (!saved.isEnd() && mayCountAsRemoved()) {
            landings.addAll(nextSurvivors());
            landings.addAll(stepsInTheGap());
        }
        Set<Place> places = landings.stream().map(Moment::place).collect(Collectors.toSet());
        replay().stream().filter(step -> places.contains(step.place())).forEach(landings::add);
        return landings;
    }

    private boolean mayCountAsRemoved() {
        Place place = saved.place();
        return !after.has(place)
                || patch.detached().contains(place.part())
                || !after.at(place).scenes().stream().allMatch(saved.in(after)::passes);
    }

    /** What followed in the old story and survives, up to the first step that is still where it was. */
    private List<Moment> nextSurvivors() {
        var survivors = new ArrayList<Moment>();
        Set<Place> passed = new HashSet<>();
        for (Moment step = saved.next(); passed.add(step.place()); step = step.next()) {
            if (step.isEnd()) {
                survivors.add(step.resume(after, patch.before().ending()));
                break;
            } else if (after.has(step.place())) {
                survivors.add(step.resume(after, step.place()));
            }
            if (patch.keeps(step.place())) {
                break;
            }
        }
        return survivors;
    }

    /** What the new story has after the last step that survives, up to a menu or a step that was there before. */
    private List<Moment> stepsInTheGap() {
        var steps = new ArrayList<Moment>();
        afterLastSurvivor().ifPresent(first -> {
            Moment step = first;
            steps.add(step);
            while (step.isLine() && !patch.keeps(step.place())) {
                step = step.next();
                steps.add(step);
            }
        });
        return steps;
    }

    private Optional<Moment> afterLastSurvivor() {
        for (int i = save.moves().size() - 1; i >= 0; i--) {
            Moment step = save.steps().get(i);
            if (step.isMenu() && after.has(step.place())) {
                int taken = step.offered().get(save.moves().get(i)).id();
                Moment menu = step.in(after);
                return ((Menu) menu.part())
                        .allArms().stream()
                                .filter(arm -> arm.id() == taken)
                                .findFirst()
                                .map(menu::choose);
            } else if (patch.keeps(step.place())) {
                return Optional.of(step.in(after).next());
            }
        }
        return Optional.of(Moment.first(after));
    }

    /** The steps that a new game reaches once it has repeated every decision, each at its own menu. */
    private List<Moment> replay() {
        Set<Integer> present = after.plot.identities();
        var pending = new ArrayList<>(saved.selections());
        pending.removeIf(selection -> selection.isPause()
                || !after.has(selection.menu())
                || (!present.contains(selection.arm())
                        && ((Menu) after.at(selection.menu()).part()).kind() == Menu.Kind.HUB));
        var steps = new ArrayList<Moment>();
        Optional<Moment> step = Optional.of(Moment.first(after));
        while (step.isPresent()) {
            if (pending.isEmpty()) {
                steps.add(step.get());
            }
            step = replayStep(step.get(), pending);
        }
        return steps;
    }

    private static Optional<Moment> replayStep(Moment step, List<Selection> pending) {
        if (step.isLine()) {
            return Optional.of(step.next());
        } else if (step.isPause()) {
            return Optional.of(step.choose(step.offered().get(0)));
        }
        Optional<Selection> selection =
                pending.stream().filter(one -> one.menu().equals(step.place())).findFirst();
        selection.ifPresent(pending::remove);
        return selection.flatMap(one -> step.offered(one.arm())).map(step::choose);
    }
}
