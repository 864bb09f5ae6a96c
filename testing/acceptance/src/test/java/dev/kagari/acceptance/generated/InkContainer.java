package dev.kagari.acceptance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A container of compiled ink. Its content is JSON values, containers, references and rejoin points. */
final class InkContainer {
    static final int COUNT_VISITS = 1;
    static final int COUNT_AT_START_ONLY = 4;

    /**
     * An instruction that holds a path, which is known only once the whole tree is.
     *
     * @param target a container, a rejoin point, or the identity of a container
     */
    record Reference(String key, Object target, Map<String, Object> more) {
        Reference(String key, Object target) {
            this(key, target, Map.of());
        }
    }

    /** The {@code nop} at which the branches of a conditional or sequence meet. */
    static final class Rejoin {}

    final List<Object> content = new ArrayList<>();
    final List<InkContainer> namedOnly = new ArrayList<>();
    String name = "";
    int flags;

    static InkContainer of(Object... content) {
        return new InkContainer().add(content);
    }

    InkContainer add(Object... more) {
        content.addAll(List.of(more));
        return this;
    }

    InkContainer named(String newName) {
        name = newName;
        return this;
    }

    InkContainer with(InkContainer child) {
        namedOnly.add(child);
        return this;
    }

    boolean hasNamedContent() {
        return !namedOnly.isEmpty()
                || content.stream().anyMatch(item -> item instanceof InkContainer child && !child.name.isEmpty());
    }
}
