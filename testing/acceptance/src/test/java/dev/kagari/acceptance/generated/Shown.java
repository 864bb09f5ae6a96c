package dev.kagari.acceptance.generated;

import dev.kagari.api.Option;
import dev.kagari.api.Position;
import java.util.List;
import java.util.Locale;

/** What a real game shows at one step. */
record Shown(Kind kind, List<String> texts) {
    enum Kind {
        LINE,
        MENU,
        END,
        ERROR
    }

    static Shown of(Position position) {
        if (position instanceof Position.Line line) {
            return new Shown(Kind.LINE, List.of(line.text()));
        } else if (position instanceof Position.Choice choice) {
            return new Shown(
                    Kind.MENU, choice.options().stream().map(Option::text).toList());
        }
        return new Shown(Kind.END, List.of());
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + texts;
    }
}
