package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Scene;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The edits of options. Each says what it did, or is empty if the story has no place for it. */
record OptionEdits(Draft draft) {
    private record Target(Scene scene, Menu menu) {}

    Optional<String> insert() {
        return edit(menu -> true, menu -> {
            Arm arm = draft.author.armFor(menu);
            menu.arms().add(draft.author.random.nextInt(menu.arms().size() + 1), arm);
            return Optional.of("insert option: " + describe(arm, menu));
        });
    }

    Optional<String> remove() {
        return edit(
                menu -> true,
                menu -> dispensableArm(menu).map(arm -> {
                    menu.arms().remove(arm);
                    return "remove option: " + describe(arm, menu);
                }));
    }

    Optional<String> swap() {
        List<Part> shared = draft.plot.shared().body();
        return draft.author.chance(15)
                ? swapIn((Menu) shared.get(shared.size() - 1))
                : edit(menu -> true, this::swapIn);
    }

    /** Swaps options that the values of their variable tell apart. */
    Optional<String> swapWithVariable() {
        return edit(Menu::hasVariable, this::swapIn);
    }

    /** Moves a once-only option to another hub, or into the thread of its own. */
    Optional<String> move() {
        return edit(
                OptionEdits::isHub,
                from -> dispensableArm(from)
                        .filter(arm -> !arm.sticky())
                        .flatMap(arm -> edit(OptionEdits::isHub, to -> {
                            from.arms().remove(arm);
                            (to.id() == from.id() ? to.threaded() : to.arms()).add(0, arm);
                            Plot.within(arm.body()).forEach(part -> draft.displaced.add(part.id()));
                            return Optional.of(
                                    "move option: %s to %s".formatted(describe(arm, from), draft.plot.name(to.id())));
                        })));
    }

    Optional<String> gate() {
        List<Part> scenes = draft.scenes();
        return edit(
                menu -> true,
                menu -> dispensableArm(menu)
                        .flatMap(arm -> draft.author
                                .gateFor(scenes.stream()
                                        .takeWhile(scene ->
                                                Plot.within(List.of(scene)).noneMatch(menu::equals))
                                        .toList())
                                .map(gate -> {
                                    draft.plot.gates().put(arm.id(), gate);
                                    return "gate option: %s on %s"
                                            .formatted(describe(arm, menu), draft.plot.name(gate.subject()));
                                })));
    }

    Optional<String> rewrite() {
        return edit(
                menu -> true,
                menu -> draft.any(menu.allArms().stream()).map(arm -> {
                    String was = describe(arm, menu);
                    String text = switch (draft.plot.text(arm.id())) {
                        case "Yes" -> "Of course";
                        case "No" -> "Never";
                        case "Leave" -> "Walk away";
                        default -> draft.author.words.option();
                    };
                    draft.plot.texts().put(arm.id(), text);
                    if (arm.echoes()) {
                        draft.detached.add(arm.body().get(0).id());
                        draft.displaced.add(arm.body().get(0).id());
                    }
                    return "rewrite option: %s as \"%s\"".formatted(was, text);
                }));
    }

    private Optional<String> swapIn(Menu menu) {
        return draft.any(IntStream.range(1, menu.arms().size()).boxed()).map(index -> {
            Collections.swap(menu.arms(), index, draft.author.random.nextInt(index));
            return "swap options: " + describe(menu.arms().get(index), menu);
        });
    }

    /** An option without which the player can still get past the menu. */
    private Optional<Arm> dispensableArm(Menu menu) {
        return draft.any(
                menu.arms().stream().filter(arm -> !arm.exit() && menu.arms().size() > 1));
    }

    private Optional<String> edit(Predicate<Menu> suits, Function<Menu, Optional<String>> change) {
        Stream<Target> targets = draft.uneditedScenes()
                .flatMap(scene -> Plot.within(scene.body())
                        .filter(part -> part instanceof Menu menu && menu.kind() != Menu.Kind.PAUSE && suits.test(menu))
                        .map(part -> new Target(scene, (Menu) part)));
        return draft.any(targets).flatMap(target -> {
            Optional<String> done = change.apply(target.menu());
            done.ifPresent(edit -> draft.markEdited(target.scene()));
            return done;
        });
    }

    private static boolean isHub(Menu menu) {
        return menu.kind() == Menu.Kind.HUB;
    }

    private String describe(Arm arm, Menu menu) {
        return "\"%s\" of %s".formatted(draft.plot.text(arm.id()), draft.plot.name(menu.id()));
    }
}
