package dev.kagari.engines.script.syntax;

import java.util.List;
import java.util.stream.Collectors;

/** Names joined by {@code ::}. */
public record NamePath(List<Name> names) {
    public Name last() {
        return names.get(names.size() - 1);
    }

    public SourceSpan span() {
        return names.get(0).span().to(last().span());
    }

    public String text() {
        return names.stream().map(Name::text).collect(Collectors.joining("::"));
    }
}
