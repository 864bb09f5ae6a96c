package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.CallStack;
import com.bladecoder.ink.runtime.Choice;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StoryState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A copy of ink's state between two steps. Making it costs a small part of what writing ink's JSON does, and it loses
 * nothing. Values are shared, since ink replaces them and does not change them.
 */
record InkState(
        List<Flow> flows,
        String currentFlow,
        Map<String, RTObject> globals,
        List<RTObject> stack,
        Map<String, Integer> visits,
        Map<String, Integer> turns,
        int turn,
        int seed,
        int draws) {
    static InkState of(Interpreter ink) {
        StoryState state = ink.getState();
        return new InkState(
                ink.flows().stream().map(flow -> copy(flow, ink)).collect(toImmutableList()),
                ink.getCurrentFlowName(),
                new HashMap<>(BladeInternals.GLOBALS.get(ink.getVariablesState())),
                new ArrayList<>(BladeInternals.STACK.get(state)),
                new HashMap<>(BladeInternals.VISITS.get(state)),
                new HashMap<>(BladeInternals.TURNS.get(state)),
                BladeInternals.TURN.get(state),
                BladeInternals.SEED.get(state),
                BladeInternals.DRAWS.get(state));
    }

    /** Gives the state to an interpreter that has only just been prepared. */
    void install(Interpreter ink) throws Exception {
        StoryState state = ink.getState();
        var copies = new HashMap<String, Flow>();
        flows.forEach(flow -> copies.put(flow.name, copy(flow, ink)));
        // Switching, from a flow of another name, is how ink ties its variables to a flow's call stack.
        ink.flow().name = "";
        BladeInternals.FLOWS.set(state, copies);
        ink.switchFlow(currentFlow);
        BladeInternals.GLOBALS.set(ink.getVariablesState(), new HashMap<>(globals));
        BladeInternals.STACK.set(state, new ArrayList<>(stack));
        BladeInternals.VISITS.set(state, new HashMap<>(visits));
        BladeInternals.TURNS.set(state, new HashMap<>(turns));
        BladeInternals.TURN.set(state, turn);
        BladeInternals.SEED.set(state, seed);
        BladeInternals.DRAWS.set(state, draws);
    }

    /** The frames of every thread, those that only an option on offer holds included. */
    static Stream<CallStack.Element> framesIn(Collection<Flow> flows) {
        return flows.stream()
                .flatMap(flow -> Stream.concat(
                        BladeInternals.THREADS.get(flow.callStack).stream(),
                        flow.currentChoices.stream().map(Choice::getThreadAtGeneration)))
                .flatMap(thread -> thread.callstack.stream());
    }

    static Flow copy(Flow flow, Interpreter ink) {
        var copy = new Flow(flow.name, ink);
        copy.callStack = new CallStack(flow.callStack);
        copy.outputStream.addAll(flow.outputStream);
        for (Choice choice : flow.currentChoices) {
            Choice clone = choice.clone();
            BladeInternals.CHOICE_TAGS.set(clone, choice.getTags());
            copy.currentChoices.add(clone);
        }
        return copy;
    }
}
