package dev.kagari.examples.state;

import dev.kagari.api.Kagari;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.jackson.ValueMapper;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A game of passages, as in Twine. It commits in {@link #goTo}, and a moment's title is its passage. */
public final class Cellar implements Terminal.Game {
    enum Thing {
        LAMP,
        JAM
    }

    record State(int turns, Set<Thing> bag) {
        State carrying(Thing thing) {
            return new State(
                    turns, Stream.concat(bag.stream(), Stream.of(thing)).collect(Collectors.toSet()));
        }
    }

    private record Link(String label, String target, UnaryOperator<State> effect) {
        Link(String label, String target) {
            this(label, target, state -> state);
        }
    }

    private record Passage(String text, List<Link> links) {}

    /** Version 1 had one thing to carry, and a flag for it. */
    static final Schema SCHEMA = Schema.FIRST.then(
            2,
            old -> old.without("hasLamp")
                    .with(
                            "bag",
                            Value.members(old.get("hasLamp").asBoolean() ? List.of(Value.of("LAMP")) : List.of())));

    private static final ValueMapper MAPPER = new ValueMapper();

    private final Consumer<Moment> commit;
    private Moment now = Moment.EMPTY;

    Cellar(Consumer<Moment> commit) {
        this.commit = commit;
    }

    public static void main(String[] arguments) throws IOException {
        try (Kagari kagari = Terminal.open("cellar", arguments)) {
            StateGame saves = kagari.startState(SCHEMA);
            Terminal.play(saves, new Cellar(saves::commit));
        }
    }

    @Override
    public void begin() {
        goTo("Kitchen", new State(0, Set.of()));
    }

    @Override
    public void resume(Moment moment) {
        now = moment;
    }

    @Override
    public String screen() {
        return "\n" + passage().text()
                + Terminal.numbered(passage().links().stream().map(Link::label).toList());
    }

    @Override
    public boolean act(String input) {
        Optional<Link> taken = Terminal.pick(passage().links(), input);
        taken.ifPresent(link -> goTo(link.target(), link.effect().apply(state())));
        return taken.isPresent();
    }

    State state() {
        return MAPPER.fromVariables(now, State.class);
    }

    private void goTo(String passage, State state) {
        now = MAPPER.withVariables(now.titled(passage), new State(state.turns() + 1, state.bag()));
        commit.accept(now);
    }

    private Passage passage() {
        Set<Thing> bag = state().bag();
        Link back = new Link("Go back to the kitchen", "Kitchen");
        return switch (now.title()) {
            case "Kitchen" ->
                bag.contains(Thing.JAM)
                        ? new Passage("Toast and plum jam, after " + state().turns() + " turns. The end.", List.of())
                        : new Passage(
                                "The toast is ready, and the jam is in the cellar.",
                                List.of(new Link("Go down", "Cellar"), new Link("Look in the shed", "Shed")));
            case "Shed" ->
                bag.contains(Thing.LAMP)
                        ? new Passage("The lamp has left a clean ring on the bench.", List.of(back))
                        : new Passage(
                                "A lamp stands on the dusty bench.",
                                List.of(new Link("Take it", "Shed", state -> state.carrying(Thing.LAMP)), back));
            case "Cellar" ->
                bag.contains(Thing.LAMP)
                        ? new Passage(
                                "One jar glows red among the pickles.",
                                List.of(new Link("Carry it up", "Kitchen", state -> state.carrying(Thing.JAM)), back))
                        : new Passage("In the dark, every jar feels the same.", List.of(back));
            default -> new Passage("This version has no passage \"" + now.title() + "\".", List.of(back));
        };
    }
}
