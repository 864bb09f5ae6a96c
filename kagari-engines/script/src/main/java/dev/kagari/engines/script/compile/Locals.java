package dev.kagari.engines.script.compile;

import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.NamePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The local variables in scope, each with its slot. Parameters come first. */
final class Locals {
    record Local(
            String name,
            int slot,
            Type type,
            boolean mutable,
            @Nullable Local shadowed) {}

    private final Map<String, Local> visible = new HashMap<>();
    private final List<Local> declared = new ArrayList<>();
    private int most;

    /** Declares a variable and returns its slot. One named {@code _} is for the compiler's own use. */
    int declare(String name, Type type, boolean mutable) {
        var local = new Local(name, declared.size(), type, mutable, visible.get(name));
        declared.add(local);
        if (!name.equals("_")) {
            visible.put(name, local);
        }
        most = Math.max(most, declared.size());
        return local.slot();
    }

    @Nullable
    Local find(NamePath path) {
        return path.names().size() == 1 ? visible.get(path.last().text()) : null;
    }

    /** Compiles something whose variables end with it. */
    Type scoped(Supplier<Type> inner) {
        int before = declared.size();
        Type type = inner.get();
        while (declared.size() > before) {
            Local gone = declared.remove(declared.size() - 1);
            visible.compute(gone.name(), (name, local) -> gone.shadowed());
        }
        return type;
    }

    int slots() {
        return most;
    }
}
