package dev.kagari.engines.script.compile;

import dev.kagari.engines.script.run.Routine;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a name can stand for. Modules and enums have one namespace, and all the rest another. */
sealed interface Symbol {
    String path();

    /** A module or an enum: something that has names in it. */
    final class Scope implements Symbol {
        final @Nullable Scope parent;
        final Map<String, Symbol> types = new HashMap<>();
        final Map<String, Symbol> values = new HashMap<>();
        final Map<String, List<Item.Use>> imports = new HashMap<>();
        final List<Item.Use> globs = new ArrayList<>();

        /** Null for a module. */
        final Type.@Nullable Enumeration type;

        private final String path;

        Scope(String path, @Nullable Scope parent, Type.@Nullable Enumeration type) {
            this.path = path;
            this.parent = parent;
            this.type = type;
        }

        @Override
        public String path() {
            return path;
        }
    }

    record Variant(String path, Type type, Type.Variant value) implements Symbol {}

    /** A {@code static mut} or a constant. The compiler fills in the rest when it is first needed. */
    final class Global implements Symbol {
        final Scope module;
        final Item.Global item;
        final int index;

        @Nullable
        Type type;

        @Nullable
        Object value;

        Global(Scope module, Item.Global item, int index) {
            this.module = module;
            this.item = item;
            this.index = index;
        }

        @Override
        public String path() {
            return module.path() + "::" + item.name().text();
        }
    }

    /** A function. The compiler fills in the rest when it is first needed. */
    final class Fn implements Symbol {
        final Scope module;
        final Item.Fn item;

        @Nullable
        Signature signature;

        @Nullable
        Compiled body;

        Fn(Scope module, Item.Fn item) {
            this.module = module;
            this.item = item;
        }

        @Override
        public String path() {
            return module.path() + "::" + item.name().text();
        }
    }

    record Signature(Routine routine, Type result) {}

    /** What compiling a body found: whether it had no errors, and which functions it calls. */
    record Compiled(boolean sound, Set<Fn> callees) {}
}
