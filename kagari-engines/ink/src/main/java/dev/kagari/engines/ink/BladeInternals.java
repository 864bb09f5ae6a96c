package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.CallStack;
import com.bladecoder.ink.runtime.Choice;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.Story;
import com.bladecoder.ink.runtime.StoryState;
import com.bladecoder.ink.runtime.VariablesState;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that we need of blade-ink and that it keeps private. Check this file when changing blade-ink's version. */
final class BladeInternals {
    static final Member<RTObject, Path> PATH = member(RTObject.class, "path");
    static final Member<StoryState, Integer> SEED = member(StoryState.class, "storySeed");
    static final Member<StoryState, Integer> DRAWS = member(StoryState.class, "previousRandom");
    static final Member<StoryState, Flow> FLOW = member(StoryState.class, "currentFlow");
    static final Member<StoryState, List<RTObject>> STACK = member(StoryState.class, "evaluationStack");
    static final Member<StoryState, @Nullable HashMap<String, Flow>> FLOWS = member(StoryState.class, "namedFlows");
    static final Member<StoryState, HashMap<String, Integer>> VISITS = member(StoryState.class, "visitCounts");
    static final Member<StoryState, HashMap<String, Integer>> TURNS = member(StoryState.class, "turnIndices");
    static final Member<StoryState, Integer> TURN = member(StoryState.class, "currentTurnIndex");
    static final Member<VariablesState, HashMap<String, RTObject>> GLOBALS =
            member(VariablesState.class, "globalVariables");
    static final Member<Choice, List<String>> CHOICE_TAGS = member(Choice.class, "tags");
    static final Member<CallStack, List<CallStack.Thread>> THREADS = member(CallStack.class, "threads");
    static final Member<Choice, Boolean> FALLBACK = member(Choice.class, "isInvisibleDefault");
    static final Member<VariablesState, Map<String, RTObject>> DEFAULTS =
            member(VariablesState.class, "defaultGlobalVariables");

    static final Member<StoryState, @Nullable Object> PATCH = member(StoryState.class, "patch");
    static final Member<Object, Map<String, RTObject>> PATCH_GLOBALS =
            member(PATCH.field().getType(), "globals");
    static final Member<Object, Map<Container, Integer>> PATCH_VISITS =
            member(PATCH.field().getType(), "visitCounts");
    static final Member<Object, Map<Container, Integer>> PATCH_TURNS =
            member(PATCH.field().getType(), "turnIndices");

    private static final Member<CallStack.Thread, Object> PREVIOUS = member(CallStack.Thread.class, "previousPointer");
    private static final Member<Story, @Nullable StoryState> LINE_END =
            member(Story.class, "stateSnapshotAtLastNewline");
    private static final Member<CallStack.Element, Object> POINTER = member(CallStack.Element.class, "currentPointer");
    private static final Member<Object, @Nullable Container> POINTER_CONTAINER =
            member(POINTER.field().getType(), "container");
    private static final Member<Object, Integer> POINTER_INDEX =
            member(POINTER.field().getType(), "index");

    private BladeInternals() {}

    /** The instruction that ink is carrying out, or will next. */
    static @Nullable RTObject instructionOf(CallStack calls) {
        Object pointer = POINTER.get(calls.getCurrentElement());
        Container container = POINTER_CONTAINER.get(pointer);
        int index = POINTER_INDEX.get(pointer);
        return container != null && index >= 0 && index < container.getContent().size()
                ? container.getContent().get(index)
                : null;
    }

    /** Where a frame stands, unless it has come to an end. */
    static @Nullable InstructionPosition spotOf(CallStack.Element frame) {
        return spotAt(POINTER.get(frame));
    }

    /** That of the instruction which was carried out last. */
    static @Nullable InstructionPosition previousSpot(StoryState state) {
        return spotAt(PREVIOUS.get(FLOW.get(state).callStack.getcurrentThread()));
    }

    static void moveTo(CallStack.Element frame, InstructionPosition spot) {
        POINTER_CONTAINER.set(POINTER.get(frame), spot.container());
        POINTER_INDEX.set(POINTER.get(frame), spot.index());
    }

    private static @Nullable InstructionPosition spotAt(Object pointer) {
        Container container = POINTER_CONTAINER.get(pointer);
        return container == null ? null : new InstructionPosition(container, POINTER_INDEX.get(pointer));
    }

    /** Whether ink is running past the end of a line to look for glue, which it will most likely undo. */
    static boolean isLookingAhead(Story story) {
        return LINE_END.get(story) != null;
    }

    /** The state to which the current look-ahead would return. */
    static @Nullable StoryState lineEnd(Story story) {
        return LINE_END.get(story);
    }

    static void undoLookAhead(Story story) throws ReflectiveOperationException {
        Method restore = Story.class.getDeclaredMethod("restoreStateSnapshot");
        restore.setAccessible(true);
        restore.invoke(story);
    }

    private static <O, T extends @Nullable Object> Member<O, T> member(Class<? extends O> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return new Member<>(field);
        } catch (NoSuchFieldException e) {
            throw new LinkageError("Kagari's ink engine needs blade-ink 1.2.0, with its names unchanged.", e);
        }
    }

    /** A field of type {@code T} in objects of type {@code O}. */
    record Member<O, T extends @Nullable Object>(Field field) {
        @SuppressWarnings("unchecked")
        T get(O owner) {
            try {
                return (T) field.get(owner);
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.toString(), e);
            }
        }

        void set(O owner, T value) {
            try {
                field.set(owner, value);
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.toString(), e);
            }
        }
    }
}
