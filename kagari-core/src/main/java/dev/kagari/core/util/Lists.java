package dev.kagari.core.util;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What Java 17's lists lack. */
public final class Lists {
    private Lists() {}

    /** A view, which copies nothing. */
    public static <T> List<T> reverse(List<T> list) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return list.get(list.size() - 1 - index);
            }

            @Override
            public int size() {
                return list.size();
            }
        };
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        var both = new ArrayList<T>(first);
        both.addAll(second);
        return both;
    }
}
