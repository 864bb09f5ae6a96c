package dev.kagari.acceptance;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** A script of many numbered choices in a row, to patch. */
final class Road {
    private Road() {}

    static String of(int stops) {
        return "enum Way { Low, High }\nstatic mut SUM: i64 = 0;\n#[entry] fn Road() {\n"
                + IntStream.rangeClosed(1, stops).mapToObj(Road::stop).collect(joining())
                + "s!(\"The inn at last.\");\ns!(\"Good night.\");\n}\n";
    }

    static String stop(int number) {
        return """
                s!("Milestone %1$s.");
                match choice!(id = "m%1$s", "Low road %1$s." => Way::Low, "High road %1$s." => Way::High) {
                    Way::Low => { SUM += %1$s; } Way::High => { s!("A view."); }
                }
                """.formatted(number);
    }
}
