package dev.kagari.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Value;
import dev.kagari.testkit.Samples;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueJsonTest {
    private static Value again(Value value) throws IOException {
        return ValueJson.TAGGED.parse(new String(ValueJson.TAGGED.toBytes(value), UTF_8));
    }

    @Test
    void everyValueComesBackExactlyAndInOrder() throws IOException {
        var samples = new Samples(1);
        for (int i = 0; i < 3000; i++) {
            Value value = samples.value();
            assertThat(again(value))
                    .isEqualTo(value)
                    .hasToString(value.toString())
                    .hasSameHashCodeAs(value);
        }
    }

    @Test
    void textThatOnlyLooksLikeAnEscapeStaysAsItIs() throws IOException {
        for (int padding = 2030; padding < 2050; padding++) {
            String text = "x".repeat(padding) + "\\uD800\\\uD800\uDC00\uDC00";
            Value value = Value.Fields.EMPTY.with(text, Value.of(text));
            assertThat(again(value)).isEqualTo(value);
        }
    }

    @Test
    void kindsAreWrittenAsTheProtocolShowsThem() throws IOException {
        String json =
                "{\"$$a\":{\"$date\":\"2026-01-02T03:04:05.000Z\"},\"b\":{\"$set\":[2,1.0]},\"c\":{\"$map\":[[[],-0.0]]},"
                        + "\"d\":{\"$opaque\":18446744073709551616}}";
        Value value = ValueJson.TAGGED.parse(json);
        assertThat(value.get("$a").asDate()).isEqualTo("2026-01-02T03:04:05Z");
        assertThat(new String(ValueJson.TAGGED.toBytes(value), UTF_8)).isEqualTo(json);
        assertThat(ValueJson.PLAIN.parse(json).get("b").get("$set").asItems().values())
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"$date": 5}            | $date needs a text
            {"$set": [], "a": 1}    | only key
            {"$map": [[1]]}         | pairs
            {"$gold": 1}            | $$gold
            [1, 2                   | line 1, column 6
            1e999                   | too large
            1 2                     | more follows
            """)
    void badJsonIsExplained(String json, String message) {
        assertThatThrownBy(() -> ValueJson.TAGGED.parse(json))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatCannotBeReadCannotBeWritten() throws IOException {
        Value deepest = Stream.iterate(Value.NULL, inner -> Value.pairs(List.of(Value.NULL), List.of(inner)))
                .skip(Limits.DEPTH)
                .findFirst()
                .orElseThrow();
        assertThat(again(deepest)).isEqualTo(deepest);
        assertThatThrownBy(() -> ValueJson.TAGGED.toBytes(Value.items(deepest))).isInstanceOf(Limits.Exceeded.class);
        assertThatThrownBy(() -> ValueJson.TAGGED.parse("[".repeat(100_000))).isInstanceOf(Limits.Exceeded.class);
        Value debt = Value.of(new BigInteger("-" + "9".repeat(Limits.DIGITS)));
        assertThat(again(debt)).isEqualTo(debt);
        assertThatThrownBy(() -> ValueJson.TAGGED.parse("9".repeat(1001))).isInstanceOf(Limits.Exceeded.class);
    }
}
