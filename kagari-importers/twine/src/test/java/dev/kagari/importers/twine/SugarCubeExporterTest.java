package dev.kagari.importers.twine;

import static dev.kagari.importers.twine.Saves.SUGARCUBE;
import static dev.kagari.importers.twine.Saves.export;
import static dev.kagari.importers.twine.Saves.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SugarCubeExporterTest {
    private final List<String> notes = new ArrayList<>();

    @Test
    void aSaveFromElsewhereNeedsTheGamesId() throws IOException {
        ForeignSave save = saveOf("", Moment.of("Yard", Map.of("n", Value.of(1))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> export(save, "", notes))
                .withMessageContaining("--id");
        assertThat(ValueJson.PLAIN.parse(Saves.unpack(export(save, "mill", notes))))
                .isEqualTo(value("{'id':'mill','state':{'index':0,'delta':[{'title':'Yard','variables':{'n':1}}]}}"));
        assertThat(notes).isEmpty();
    }

    @Test
    void aGivenIdReplacesTheKeptOne() throws IOException {
        byte[] file = export(Saves.sugarCube(Saves.history("{}")), "barn", notes);
        assertThat(Saves.only(SUGARCUBE, file).envelope().get("id")).isEqualTo(Value.of("barn"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "['(revive:eval)','alarm()']",
                "['(revive:)',['alarm()']]",
                "{'a':[['(revive:date)','2001-01-01T00:00:00.000Z']]}",
                "{'$set':['(revive:eval)','alarm()']}",
                "{'$map':[['(revive:eval)','alarm()']]}",
                "'@@revive@@alarm()'",
                "{'$opaque':{'engine':'flash','saved':['(revive:eval)','alarm()']}}",
                "{'$opaque':['(revive:eval)','alarm()']}"
            })
    void dataNeverBecomesCode(String data) throws IOException {
        Moment hostile = Moment.of("Yard", Map.of("x", value(data)));
        Moment harmless = hostile.with("x", value("['safe','alarm()']"));
        for (ForeignSave save : List.of(saveOf("sugarcube", hostile), saveOf("sugarcube", harmless, hostile))) {
            notes.clear();
            byte[] file = export(save, "mill", notes);
            assertThat(Saves.unpack(file))
                    .doesNotContain("\"(revive:eval)", "\"(revive:)", "\"(revive:date)", "\"@@revive@@");
            assertThat(notes).singleElement().asString().contains("\"x\"");
        }
    }

    @Test
    void codeIsWrittenOnlyForASaveThatCameFromSugarCube() throws IOException {
        Moment moment = Moment.of(
                "@@revive@@alarm()", Map.of("x", SugarCubeTags.tagged(SugarCubeTags.OLD_CODE, Value.of("ring()"))));
        assertThat(Saves.unpack(export(saveOf("harlowe", moment), "mill", notes)))
                .doesNotContain("ring()", "\"@@revive@@");
        assertThat(Saves.unpack(export(saveOf("sugarcube", moment), "mill", notes)))
                .contains("[\"(revive:eval)\",\"ring()\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'$real':'NaN'}|not finite
        9007199254740993|round
        {'$date':'2001-01-01T00:00:00.000001Z'}|milliseconds
        {'$date':'+300000-01-01T00:00:00Z'}|range
        """)
    void whatJavaScriptCannotHoldGetsANote(String data, String word) throws IOException {
        export(saveOf("", Moment.of("Yard", Map.of("x", value(data)))), "mill", notes);
        assertThat(notes).singleElement().asString().contains(word, "\"x\"");
    }

    @Test
    void aMomentBuiltAfreshKeepsThePull() throws IOException {
        Moment pulled = Moment.EMPTY.titled("A").withParts(Variables.of(Map.of("sugarcube", value("{'pull':3}"))));
        byte[] file = export(saveOf("sugarcube", pulled, Moment.of("B", Map.of())), "mill", notes);
        assertThat(Saves.only(SUGARCUBE, file).current().parts()).isEqualTo(pulled.parts());
    }

    @Test
    void anyHistoryComesBack() throws IOException {
        var random = new Random(3);
        for (int round = 0; round < 300; round++) {
            var moments = new Moment[1 + random.nextInt(12)];
            Moment moment = Moment.EMPTY;
            for (int i = 0; i < moments.length; i++) {
                moment = random.nextInt(6) == 0
                        ? moment.without(name(random))
                        : moment.with(name(random), any(random, 3));
                moment = moment.titled("T" + random.nextInt(2));
                moments[i] = moment;
            }
            assertThat(Saves.only(SUGARCUBE, export(saveOf("", moments), "mill", notes))
                            .moments())
                    .containsExactly(moments);
        }
        assertThat(notes).isEmpty();
    }

    private static String name(Random random) {
        return List.of("~", "", "0", "é🌾").get(random.nextInt(4));
    }

    private static Value any(Random random, int depth) {
        List<Value> inner = Stream.generate(() -> any(random, depth - 1))
                .limit(depth == 0 ? 0 : random.nextInt(4))
                .toList();
        return switch (random.nextInt(12)) {
            case 0 -> Value.NULL;
            case 1, 2 -> Value.of(random.nextInt(4));
            case 3 -> Value.of(random.nextDouble());
            case 4 -> Value.of(name(random) + "\uD83D");
            case 5 -> Value.of(Instant.ofEpochMilli(random.nextLong() % 8_640_000_000_000_000L >> random.nextInt(12)));
            case 6 -> Value.members(inner);
            case 7 -> Value.pairs(inner, inner);
            case 8, 9 -> new Value.Items(inner);
            default -> Value.fields(inner.stream().collect(Collectors.toMap(v -> name(random), v -> v, (a, b) -> b)));
        };
    }

    private static ForeignSave saveOf(String format, Moment... moments) {
        return new ForeignSave("", null, List.of(moments), moments.length - 1, List.of(), format, Value.Fields.EMPTY);
    }
}
