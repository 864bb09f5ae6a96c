package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BinaryValuesTest {
    private final Random random = new Random(20);

    private String text() {
        return List.of("", "gold", "Zoë", "篝火", "\uD800 alone", "x".repeat(200)).get(random.nextInt(6))
                + random.nextInt(3);
    }

    private List<Value> values(int depth) {
        return Stream.generate(() -> value(depth + 1)).limit(random.nextInt(4)).toList();
    }

    private Value value(int depth) {
        return switch (random.nextInt(depth > 2 ? 8 : 13)) {
            case 0 -> Value.NULL;
            case 1 -> Value.of(random.nextBoolean());
            case 2 -> Value.of(random.nextLong() >> random.nextInt(64));
            case 3 ->
                Value.of(List.of(0.0, -0.0, 0.5, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE)
                        .get(random.nextInt(6))
                        .doubleValue());
            case 4 -> Value.of(random.nextGaussian());
            case 5 -> Value.of(text());
            case 6 -> Value.of(new BigInteger(100, random).negate());
            case 7 -> Value.of(Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)));
            case 8 -> new Value.Items(values(depth));
            case 9 -> Value.members(values(depth));
            case 10 -> new Value.Opaque(value(depth + 1));
            case 11 -> {
                List<Value> keys = values(depth);
                yield Value.pairs(
                        keys, keys.stream().map(key -> value(depth + 1)).toList());
            }
            default -> {
                var fields = new LinkedHashMap<String, Value>();
                IntStream.range(0, random.nextInt(30) == 0 ? 70 : random.nextInt(3))
                        .forEach(i -> fields.put(i < 2 ? text() : "f" + i, value(depth + 1)));
                yield Value.fields(fields);
            }
        };
    }

    @Test
    void saveAfterSaveComesBackExactlyWhateverHasChanged() throws Exception {
        var encoder = new VariablesEncoder();
        Variables now = Variables.EMPTY;
        for (int save = 0; save < 1500; save++) {
            for (int changes = save % 100 == 0 ? 200 : random.nextInt(5); changes > 0; changes--) {
                String name = "v" + random.nextInt(100);
                now = random.nextInt(60) == 0 ? now.without(name) : now.with(name, value(random.nextInt(5)));
            }
            VariablesEncoder.Encoded encoded = encoder.encode(now);

            // As text, so that the order of fields counts too.
            assertThat(BinaryReader.read(encoded.shapes(), encoded.entries())).hasToString(now.toString());
        }
    }

    @Test
    void minusSignIsNoDigit() throws Exception {
        Variables debt = Variables.EMPTY.with("debt", Value.of(new BigInteger("-" + "9".repeat(1000))));
        VariablesEncoder.Encoded encoded = new VariablesEncoder().encode(debt);
        assertThat(BinaryReader.read(encoded.shapes(), encoded.entries())).isEqualTo(debt);
    }

    @Test
    void editedBytesAreReadOrRefusedInWords() throws Exception {
        int refused = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            VariablesEncoder.Encoded encoded = new VariablesEncoder()
                    .encode(Variables.EMPTY.with("one", value(0)).with("two", value(0)));
            ByteBuffer edited =
                    encoded.shapes().hasRemaining() && random.nextInt(4) == 0 ? encoded.shapes() : encoded.entries();
            edited.put(random.nextInt(edited.limit()), (byte)
                    (random.nextBoolean() ? random.nextInt(16) : random.nextInt()));
            Throwable failure = catchThrowable(() -> BinaryReader.read(encoded.shapes(), encoded.entries()));
            if (failure != null) {
                assertThat(failure).isInstanceOf(UnreadableException.class);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(2000);
    }

    @Test
    void nestingPastTheLimitIsRefusedBothWays() {
        Value deep = Stream.iterate(Value.NULL, Value::items)
                .skip(Limits.DEPTH + 1)
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(() -> new VariablesEncoder().encode(Variables.EMPTY.with("deep", deep)))
                .isInstanceOf(Limits.Exceeded.class);
        ByteBuffer lists = ByteBuffer.wrap(("\0" + "\6\1".repeat(100_000)).getBytes(UTF_8));
        assertThatThrownBy(() -> BinaryReader.read(ByteBuffer.allocate(0), lists))
                .hasMessageContaining("nested");
    }
}
