package dev.kagari.importers.twine;

import static dev.kagari.importers.twine.Saves.HARLOWE;
import static dev.kagari.importers.twine.Saves.SUGARCUBE;
import static dev.kagari.importers.twine.Saves.history;
import static dev.kagari.importers.twine.Saves.times;
import static dev.kagari.importers.twine.Saves.turns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These run in a heap of 256 MiB, which the build sets. */
class LimitsTest {
    @Test
    void aStateOfTwentyMegabytesGoesInAndOut() throws IOException {
        ForeignSave save = Saves.only(SUGARCUBE, largeSave());
        assertThat(save.current().get("people").asItems().values()).hasSize(280_000);
        assertThat(Saves.export(save, "", new ArrayList<>()).length).isGreaterThan(1_000_000);
    }

    @Test
    void aFileThatIsTooLargeIsRefused() {
        assertExceeds(SUGARCUBE, new byte[Limits.BYTES + 1], "64 MiB");
        assertExceeds(HARLOWE, new byte[Limits.BYTES + 1], "64 MiB");
    }

    @Test
    void aBombIsRefusedAndHidesNoOtherSave() throws IOException {
        String bomb = "{\"" + "a".repeat(Limits.BYTES / 2);
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(bomb), "unpacks");
        assertThat(SUGARCUBE.read(Saves.dump(
                        "m.save.slot.data:0", Saves.stored(bomb), "m.save.slot.data:1", Saves.stored(history("{}")))))
                .extracting(Importer.Found::label)
                .containsExactly("slot 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[],", "{'a':[1]},", "0,"})
    void aFloodOfTinyValuesIsRefused(String item) {
        assertExceeds(
                SUGARCUBE,
                LzEncoder.toBase64(history("{'x':[" + item.repeat(30_000_000 / item.length()) + "0]}")),
                "memory");
    }

    @Test
    void aHugeTextOrNameIsRefused() {
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("{'x':'" + "a".repeat(25_000_000) + "'}")), "text");
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("{'" + "a".repeat(2_000_000) + "':1}")), "name");
    }

    @Test
    void setsWithinSetsAreRead() throws IOException {
        String sets = "['(revive:set)',[0,".repeat(40) + "1" + "]]".repeat(40);
        Value expected = Value.of(1);
        for (int level = 0; level < 40; level++) {
            expected = Value.members(List.of(Value.of(0), expected));
        }
        ForeignSave save = Saves.only(SUGARCUBE, LzEncoder.toBase64(history("{'x':" + sets + "}")));
        assertThat(save.current().get("x")).isEqualTo(expected);
    }

    @Test
    void aLargeMemberThatEveryLevelHashesAgainIsRefused() {
        String sets = "['(revive:set)',[0,".repeat(40) + "'" + "a".repeat(2_000_000) + "'" + "]]".repeat(40);
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("{'x':" + sets + "}")), "expands");
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("[".repeat(100_000))), "nested");
        String instances = "['(revive:)',['f',".repeat(100) + "1" + "]]".repeat(100);
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("{'x':" + instances + "}")), "nested");
        assertExceeds(HARLOWE, turns("(a:".repeat(100_000)), "nested");
        assertExceeds(HARLOWE, turns("(a:)", "its (".repeat(100_000)), "nested");
        assertExceeds(HARLOWE, turns("1", times(300, "(a:it)")), "nested");
    }

    @Test
    void patchesThatEachCopyAHugeListAreRefused() {
        String list = "{'x':[" + "0,".repeat(500_000) + "0]}";
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history(list, times(5000, "{'x':{'0':[2,1]}}"))), "expands");
        assertExceeds(SUGARCUBE, LzEncoder.toBase64(history("{'x':[]}", "{'x':{'4000000000':[2,1]}}")), "expands");
    }

    @Test
    void aFloodOfMomentsIsRefused() {
        assertExceeds(
                SUGARCUBE,
                LzEncoder.toBase64(history("{}").replace("}]", "}" + ",null".repeat(1_000_000) + "]")),
                "expands");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "ab"|it+it
        (a:1)|it+it
        (a:1)|(a:it,it)
        (a:1)|(ds:it,(a:it))
        """)
    void doublingIsRefused(String source, String via) throws IOException {
        assertExceeds(HARLOWE, turns(source, times(100, via)), "expands");
    }

    @Test
    void aLongSumIsRefused() throws IOException {
        assertExceeds(HARLOWE, turns("\"a\"" + "+\"a\"".repeat(500_000)), "expands");
    }

    private static byte[] largeSave() {
        var random = new Random(5);
        String people = IntStream.range(0, 280_000)
                .mapToObj(i -> "{'id':" + i + ",'name':'Person " + random.nextInt() + "','tags':['a','b'],'at':{'x':"
                        + i % 977 + "}}")
                .collect(Collectors.joining(","));
        assertThat(people.length()).isGreaterThan(20_000_000);
        return LzEncoder.toBase64(history("{'people':[" + people + "]}", "{'people':{'7':{'id':[2,0]}}}"));
    }

    private static void assertExceeds(Importer importer, byte[] file, String word) {
        assertThatThrownBy(() -> importer.read(file))
                .isInstanceOf(Limits.Exceeded.class)
                .hasMessageContaining(word);
    }
}
