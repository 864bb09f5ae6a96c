package dev.kagari.transforms;

import dev.kagari.api.storage.Transform;
import dev.kagari.api.storage.TransformProvider;
import dev.kagari.api.wiring.Setting;
import java.util.List;

/** The transforms that every game has. */
public final class Transforms {
    private Transforms() {}

    /** {@code identity}. */
    public static final class Identity implements TransformProvider {
        @Override
        public String name() {
            return "identity";
        }

        @Override
        public String description() {
            return "Changes nothing.";
        }

        @Override
        public Transform create(Context context) {
            return save -> save;
        }
    }

    /** {@code truncateHistory}. */
    public static final class Truncate implements TransformProvider {
        private static final Setting<Integer> KEEP =
                Setting.integer("keep", "How many moments are left to undo, and to redo.", 0, Integer.MAX_VALUE);

        @Override
        public String name() {
            return "truncateHistory";
        }

        @Override
        public String description() {
            return "Saves only the nearest moments of a state game's undo history.";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(KEEP);
        }

        @Override
        public Transform create(Context context) {
            int keep = context.get(KEEP);
            return save -> save.withHistory(history -> history.keeping(keep));
        }
    }

    /** {@code stripHistory}. */
    public static final class Strip implements TransformProvider {
        @Override
        public String name() {
            return "stripHistory";
        }

        @Override
        public String description() {
            return "Saves a state game without its undo history.";
        }

        @Override
        public Transform create(Context context) {
            return save -> save.withHistory(history -> history.keeping(0));
        }
    }
}
