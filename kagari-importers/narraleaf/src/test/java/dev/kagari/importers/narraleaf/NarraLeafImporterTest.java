package dev.kagari.importers.narraleaf;

import static dev.kagari.importers.narraleaf.Saves.IMPORTER;
import static dev.kagari.importers.narraleaf.Saves.STORY;
import static dev.kagari.importers.narraleaf.Saves.file;
import static dev.kagari.importers.narraleaf.Saves.game;
import static dev.kagari.importers.narraleaf.Saves.read;
import static dev.kagari.importers.narraleaf.Saves.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.Limits;
import dev.kagari.json.testing.Damage;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These run in a heap of 256 MiB, which the build sets. */
class NarraLeafImporterTest {
    @Test
    void providersAreFoundOnTheClassPath() {
        assertThat(ServiceLoader.load(Importer.class))
                .extracting(Importer::name)
                .containsExactly("narraleaf");
        assertThat(ServiceLoader.load(Exporter.class))
                .extracting(Exporter::name)
                .containsExactly("narraleaf");
    }

    @Test
    void snapshotsAndTheGameAreTheMoments() throws IOException {
        ForeignSave save = read(STORY);
        assertThat(save.name()).isEqualTo("Noon");
        assertThat(save.time()).isEqualTo(OffsetDateTime.parse("1970-01-02T00:00Z"));
        assertThat(save.moments())
                .extracting(moment -> moment.get("persistent:mill").get("n").asInt())
                .containsExactly(1, 3, 4);
        assertThat(save.current().variables()).containsOnlyKeys("game", "persistent:mill");
        assertThat(save.current().parts())
                .containsOnlyKeys(
                        "element/wheel", "element/door", "service/quests", "stage", "stack", "asyncStacks", "narraleaf")
                .containsEntry("element/wheel", value("{'turns':4}"));
        assertThat(save.current().parts().get("stage"))
                .isSameAs(save.moments().get(0).parts().get("stage"));
    }

    @Test
    void theHistoryIsTheBacklog() throws IOException {
        List<ForeignSave.Shown> backlog = read(STORY).backlog();
        assertThat(backlog).extracting(shown -> shown.line().speaker()).containsExactly("Ada", null, null, "Bo");
        assertThat(backlog.get(1))
                .isEqualTo(new ForeignSave.Shown(
                        new BacklogLine(
                                "imported-2",
                                "a-2",
                                null,
                                "Two",
                                value("{'type':'say','text':'Two','voice':'v2','character':null}"),
                                false),
                        Moment.EMPTY));
    }

    @Test
    void tokensAreKeptButNeverRepeat() throws IOException {
        assertThat(read(STORY.replace("\"seen\":true", "\"token\":\"imported-2\""))
                        .backlog())
                .extracting(shown -> shown.line().token())
                .containsExactly("imported-2", "imported-2-1", "imported-3", "imported-4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'type':'date','data':'Sat Feb 03 2001 01:05:06 GMT-0330 (Heure normale)'}|{'$date':'2001-02-03T04:35:06Z'}
        {'type':'date','data':'2001-02-03T04:05:06.007+01:00'}|{'$date':'2001-02-03T03:05:06.007Z'}
        {'type':'any','data':{'type':'any','data':2.0}}|{'type':'any','data':2}
        {'type':'any','data':['2001-02-03T00:00:00Z']}|['2001-02-03T00:00:00Z']
        {'type':'any','data':{'a':['2001-02-03T00:00:00Z']},'dates':[['a',0]]}|{'a':[{'$date':'2001-02-03T00:00:00Z'}]}
        {'type':'any','data':null,'undefineds':[[]]}|{'$opaque':{'engine':'narraleaf','type':'undefined'}}
        {'type':'any'}|{'$opaque':{'engine':'narraleaf','type':'undefined'}}
        """)
    void aValueIsUnwrappedOnce(String wrapper, String expected) throws IOException {
        assertThat(read(file(game("{'x':" + wrapper + "}", 1)))
                        .current()
                        .get("persistent:mill")
                        .get("x"))
                .isEqualTo(value(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'date','data':'Invalid Date'}",
                "{'type':'bigint','data':'1'}",
                "{'type':'any','data':[1],'dates':[[0]]}",
                "{'type':'any','data':[null],'undefineds':[[5]]}"
            })
    void aWrapperThatMakesNoSenseIsOpaqueAndGoesBack(String wrapper) throws IOException {
        String json = file(game("{'x':" + wrapper + "}", 1));
        assertThat(read(json).current().get("persistent:mill").get("x")).isInstanceOf(Value.Opaque.class);
        assertThat(Saves.export(read(json), new ArrayList<>())).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "version":3|"version":4|it is of version 4, and 3 is the newest that can be read
        "store"|"shop"|the snapshot of history entry 1 has no store
        "element"|"thing"|history entry 1 has no element
        "door"|"wheel"|the snapshot of history entry 1 has the element "wheel" twice
        "type":"any","data":4,|"data":4,|"n" in the namespace "persistent:mill" of the game has no type
        """)
    void anUnsoundSaveSaysWhatIsWrong(String sound, String unsound, String message) {
        assertThatIOException()
                .isThrownBy(() -> read(STORY.replace(sound, unsound)))
                .withMessage(message);
    }

    @Test
    void aCutFileIsRecognisedAndRefused() {
        assertThatIOException().isThrownBy(() -> read(STORY.substring(0, 40))).withMessageContaining("line 1");
    }

    @Test
    void textAsPeopleSaveItGivesTheSame() throws IOException {
        assertThat(read("\uFEFF \r\n" + STORY.replace(",", ",\r\n") + "\r\n")).isEqualTo(read(STORY));
    }

    @Test
    void randomDamageIsRefusedOrSurvivesAnExport() throws IOException {
        var random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            Damage.isRefused(IMPORTER, Damage.toBytes(STORY.getBytes(UTF_8), random));
            String json = Damage.toValues(STORY, random);
            if (Damage.isRefused(IMPORTER, json.getBytes(UTF_8))) {
                refused++;
            } else {
                ForeignSave save = read(json);
                assertThat(read(Saves.export(save, new ArrayList<>())).current().variables())
                        .isEqualTo(save.current().variables());
            }
        }
        assertThat(refused).isBetween(100, 1500);
    }

    @Test
    void aStateOfTwentyMegabytesIsRead() throws IOException {
        byte[] json = file(game(
                        IntStream.range(0, 220_000)
                                .mapToObj(i ->
                                        "'p%s':{'type':'any','data':{'id':%s,'name':'Person %s','tags':['a','b'],'hp':7}}"
                                                .formatted(i, i, i))
                                .collect(Collectors.joining(",", "{", "}")),
                        1))
                .getBytes(UTF_8);
        assertThat(json.length).isGreaterThan(20_000_000);
        assertThat(IMPORTER.read(json)
                        .get(0)
                        .save()
                        .current()
                        .get("persistent:mill")
                        .asFields()
                        .values()
                        .size())
                .isEqualTo(220_000);
    }

    @Test
    void whatIsPastALimitIsRefused() {
        assertExceeds(new byte[Limits.BYTES + 1], "64 MiB");
        assertExceeds(file(game("[".repeat(100_000), 1)).getBytes(UTF_8), "nested");
        assertExceeds(file(game("[" + "{},".repeat(8_000_000) + "{}]", 1)).getBytes(UTF_8), "memory");
    }

    private static void assertExceeds(byte[] file, String word) {
        assertThatThrownBy(() -> IMPORTER.read(file))
                .isInstanceOf(Limits.Exceeded.class)
                .hasMessageContaining(word);
    }
}
