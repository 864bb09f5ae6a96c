package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.ListDefinition;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets many threads play one story at once. blade-ink fills in paths and targets as it meets them, and rewrites a list's
 * origins at each use. This does all that beforehand, so that playing changes nothing.
 */
final class SharedContent {
    private final List<ListDefinition> lists;
    private final List<Divert> diverts = new ArrayList<>();

    private SharedContent(List<ListDefinition> lists) {
        this.lists = lists;
    }

    static void freeze(Container root, List<ListDefinition> lists) {
        lists.forEach(ListDefinition::getItems);
        var content = new SharedContent(lists);
        content.walk(root);
        content.diverts.forEach(SharedContent::resolve);
    }

    private void walk(Container container) {
        List<RTObject> content = container.getContent();
        for (int i = 0; i < content.size(); i++) {
            RTObject item = content.get(i);
            if (item instanceof Container || item instanceof ChoicePoint || item instanceof Divert) {
                // By hand, since blade-ink would search the container for each.
                Path.Component step = item instanceof Container inner && inner.hasValidName()
                        ? new Path.Component(inner.getName())
                        : new Path.Component(i);
                BladeInternals.PATH.set(item, container.getPath().pathByAppendingComponent(step));
            }
            if (item instanceof Container inner) {
                walk(inner);
            } else if (item instanceof Divert divert && !divert.hasVariableTarget() && !divert.isExternal()) {
                diverts.add(divert);
            } else if (item instanceof AbstractValue value && value.getValueObject() instanceof InkList list) {
                content.set(i, AbstractValue.create(new WrittenList(list, lists)));
                content.get(i).setParent(container);
            }
        }
        for (RTObject named : container.getNamedOnlyContent().values()) {
            named.getPath();
            walk((Container) named);
        }
    }

    private static void resolve(Divert divert) {
        try {
            divert.getTargetPointer();
            divert.getTargetPath();
        } catch (Exception leadsNowhere) {
            // The game that comes to it is told.
        }
    }

    /** A list in the story's text. What blade-ink does to its origins it does to copies. */
    @SuppressWarnings("serial") // Never serialized.
    private static final class WrittenList extends InkList {
        private final List<String> names;

        WrittenList(InkList written, List<ListDefinition> all) {
            written.forEach(this::put);
            names = super.getOriginNames();
            setOrigins(names.stream()
                    .distinct()
                    .flatMap(name -> all.stream().filter(list -> list.getName().equals(name)))
                    .collect(toImmutableList()));
        }

        @Override
        public List<String> getOriginNames() {
            return new ArrayList<>(names);
        }

        @Override
        public List<ListDefinition> getOrigins() {
            return new ArrayList<>(super.getOrigins());
        }
    }
}
