package dev.kagari.acceptance;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a random script that never ends or fails, with steps inside loops, calls and half-finished expressions. */
final class RandomScript {
    private static final int SCENES = 4;

    private final Random random;
    private int names;

    private RandomScript(Random random) {
        this.random = random;
    }

    static String write(Random random) {
        var writer = new RandomScript(random);
        var script = new StringBuilder("""
                enum E { A, B, C }
                static mut N: Int<-99, 99> = 0;
                static mut R: Rat = 0;
                static mut D: Decimal = 0.5;
                static mut T: str = "";
                static mut V: E = E::A;
                const fn key(s: Screen) -> Screen { Screen::new().background("b.png") }
                const fn come(s: Screen) -> Screen { s.show("x", "x.png").music("m.ogg") }
                const fn go(s: Screen) -> Screen { s.hide("x") }
                #[entry] fn Main() { s!("Start."); choice!(id = "first", "Yes" => 0, "No" => 1); loop { s!("Again."); N = f0(N); } }
                """);
        for (int scene = 0; scene < SCENES; scene++) {
            script.append("fn f%d(mut x: Int<-99, 99>) -> i64 { %s x }%n".formatted(scene, writer.block(scene, 2)));
        }
        return script.toString();
    }

    private String block(int scene, int depth) {
        return IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(i -> statement(scene, depth))
                .collect(Collectors.joining(" "));
    }

    private String statement(int scene, int depth) {
        int name = names++;
        return switch (random.nextInt(depth == 0 ? 8 : 11)) {
            case 0, 1 ->
                "s!(render = %s, \"Line %d: {x} {N} {R} {D} {T} {V}\");"
                        .formatted(List.of("key", "come", "go").get(random.nextInt(3)), name);
            case 2 -> "x += " + number(scene) + ";";
            case 3 -> "N = x - " + number(scene) + ";";
            case 4 -> "R += Rat::new(x, 3); D -= 0.25;";
            case 5 -> "T = ask!(id = \"q%d\", \"Well?\");".formatted(name);
            case 6 ->
                "V = choice!(id = \"c%d\", \"A\" if x > 0 => E::A, \"B {x}\" => E::B, \"C\" => E::C);".formatted(name);
            case 7 -> "meta::add(\"count\", 1); V = rng_choose::<E>();";
            case 8 ->
                "for _ in 0..%d { %s if x > 50 { break; } }".formatted(1 + random.nextInt(3), block(scene, depth - 1));
            case 9 ->
                "if rng_choose::<bool>() { %s } else { %s }"
                        .formatted(block(scene, depth - 1), block(scene, depth - 1));
            default ->
                "match V { E::A => { %s } _ => { %s } }".formatted(block(scene, depth - 1), block(scene, depth - 1));
        };
    }

    private String number(int scene) {
        return switch (random.nextInt(scene + 1 < SCENES ? 4 : 2)) {
            case 0 -> "rng_choose::<Int<-9, 9>>()";
            case 1 -> "choice!(id = \"n%d\", \"Less\" => -1, \"More\" => 2)".formatted(names++);
            default -> "f%d(x + 1)".formatted(scene + 1 + random.nextInt(SCENES - scene - 1));
        };
    }
}
