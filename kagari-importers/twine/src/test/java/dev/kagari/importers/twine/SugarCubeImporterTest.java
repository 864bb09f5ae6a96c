package dev.kagari.importers.twine;

import static dev.kagari.importers.twine.Saves.SUGARCUBE;
import static dev.kagari.importers.twine.Saves.dump;
import static dev.kagari.importers.twine.Saves.history;
import static dev.kagari.importers.twine.Saves.json;
import static dev.kagari.importers.twine.Saves.stored;
import static dev.kagari.importers.twine.Saves.sugarCube;
import static dev.kagari.importers.twine.Saves.value;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kagari.api.Value;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.testing.Damage;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SugarCubeImporterTest {
    private static final String RICH = history(
            "{'sacks':[1,2,{'kg':3}],'miller':{'age':61},'cat':['(revive:)',['new Cat($ReviveData$)',{'lives':9}]]}",
            "{'sacks':{'2':{'kg':[2,4]},'3':[2,['(revive:set)',[1,[2]]]]},'cat':{'lives':[2,8]}}",
            "{'sacks':{'~':[1,0,1]},'miller':{'age':0,'born':[3,0],'hat':[2,['(revive:)',['undefined']]]}}",
            "{'stock':[2,['(revive:map)',[['rye',['(revive:date)','2001-02-03T04:05:06.007Z']]]]],'miller':0}");

    @Test
    void providersAreFoundOnTheClassPath() {
        assertThat(ServiceLoader.load(Importer.class))
                .extracting(Importer::name)
                .containsExactlyInAnyOrder("sugarcube", "harlowe");
        assertThat(ServiceLoader.load(Exporter.class))
                .extracting(Exporter::name)
                .containsExactly("sugarcube");
    }

    @Test
    void patchesSetDeleteSpliceAndReachInside() throws IOException {
        ForeignSave save = sugarCube(RICH);
        assertThat(save.current().get("sacks")).isEqualTo(value("[{'kg':4},{'$set':[1,[2]]}]"));
        assertThat(save.current().get("stock"))
                .isEqualTo(value("{'$map':[['rye',{'$date':'2001-02-03T04:05:06.007Z'}]]}"));
        assertThat(save.current().variables()).doesNotContainKey("miller");
        assertThat(save.moments().get(2).get("miller").get("born")).isEqualTo(Value.of(Instant.EPOCH));
        assertThat(save.current().get("cat"))
                .isEqualTo(
                        value(
                                "{'$opaque':{'engine':'sugarcube','saved':['(revive:)',['new Cat($ReviveData$)',{'lives':8}]]}}"));
        Saves.assertSurvivesExport(save);
    }

    @Test
    void whatDidNotChangeIsTheSameObject() throws IOException {
        List<Moment> moments = sugarCube(history(
                        "{'a':{'big':[1],'n':1},'s':['(revive:set)',[1,2]],'t':['(revive:set)',[1,2]]}",
                        "{'a':{'n':[2,2]},'s':[2,['(revive:set)',[1,2]]],'t':[2,['(revive:set)',[2,1]]]}"))
                .moments();
        assertThat(moments.get(1).get("a").get("big"))
                .isSameAs(moments.get(0).get("a").get("big"));
        assertThat(moments.get(1).get("s")).isSameAs(moments.get(0).get("s"));
        assertThat(moments.get(1).get("t").asSet()).containsExactly(Value.of(2), Value.of(1));
    }

    @Test
    void numbersAreJavaScripts() throws IOException {
        assertThat(sugarCube(history("{'n':[2.0,1e3,0.5,9007199254740992,18014398509481984,100000000000000000000]}"))
                        .current()
                        .get("n"))
                .isEqualTo(Value.items(
                        Value.of(2),
                        Value.of(1000),
                        Value.of(0.5),
                        Value.of(1L << 53),
                        Value.of(0x1p54),
                        Value.of(1e20)));
    }

    @Test
    void undefinedStaysOnlyWhereSugarCubeKeepsIt() throws IOException {
        String undefined = "['(revive:eval)','undefined']";
        ForeignSave save = sugarCube(
                history("{'o':{'gone':%s}}".formatted(undefined), "{'o':{'kept':[2,%s]}}".formatted(undefined)));
        assertThat(save.current().get("o").asFields().values()).containsOnlyKeys("kept");
        Saves.assertSurvivesExport(save);
    }

    @Test
    void aPatchBeyondAListsEndLeavesHoles() throws IOException {
        assertThat(sugarCube(history("{'l':[1]}", "{'l':{'2':[2,3],'0':0}}"))
                        .current()
                        .get("l"))
                .isEqualTo(Value.items(SugarCubeTags.UNDEFINED, SugarCubeTags.UNDEFINED, Value.of(3)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ['(revive:set)',[{},{}]]|
        ['(revive:map)',[[{},1],[{},2]]]|
        ['(revive:date)','soon']|
        '@@revive@@alarm()'|
        ['(revive:eval)','new Cat(9)']|{'lives':[2,8]}
        ['(revive:)',['new Cat($ReviveData$)',9]]|{'lives':[2,8]}
        [1,2]|{'named':[2,8]}
        """)
    void whatNoValueCanHoldIsOpaqueAndGoesBack(String saved, String patch) throws IOException {
        ForeignSave save = sugarCube(
                history("{'x':" + saved + "}", patch == null ? new String[0] : Saves.times(2, "{'x':" + patch + "}")));
        assertThat(save.current().get("x")).isInstanceOf(Value.Opaque.class);
        Saves.assertSurvivesExport(save);
    }

    @Test
    void theEnvelopeAndTheRedoHistoryAreKept() throws IOException {
        ForeignSave save = sugarCube(json("{'type':3,'desc':'Noon','date':86400000,'id':'mill','version':4,'later':[1],"
                + "'metadata':{'at':['(revive:date)','2001-01-01T00:00:00.000Z']},'state':{'index':1,'seed':'s',"
                + "'expired':['Gate'],'delta':[{'title':'A','variables':{},'pull':1},{'pull':[2,4]},null]}}"));
        assertThat(save.name()).isEqualTo("Noon");
        assertThat(save.time()).isEqualTo(OffsetDateTime.parse("1970-01-02T00:00Z"));
        assertThat(save.moments()).hasSize(3);
        assertThat(save.current().parts()).containsEntry("sugarcube", value("{'pull':4}"));
        assertThat(save.envelope())
                .isEqualTo(
                        value("{'id':'mill','version':4,'later':[1],'metadata':{'at':{'$date':'2001-01-01T00:00:00Z'}},"
                                + "'state':{'seed':'s','expired':['Gate']}}"));
        Saves.assertSurvivesExport(save);
    }

    @Test
    void textAsPeopleSaveItGivesTheSame() throws IOException {
        String wrapped = new String(LzEncoder.toBase64(RICH), US_ASCII).replaceAll("(.{20})", "$1\r\n");
        for (String text : List.of(wrapped, RICH)) {
            assertThat(Saves.only(SUGARCUBE, ("\uFEFF \r\n\t" + text + " \r\n").getBytes(UTF_8)))
                    .isEqualTo(sugarCube(RICH));
        }
    }

    @Test
    void storageListsAutosavesFirstAndThenSlotsByNumber() throws IOException {
        String data = stored(history("{}"));
        String info = stored("{'desc':'Noon'}");
        List<Importer.Found> found = SUGARCUBE.read(dump(
                "theme",
                "dark",
                "mill.save.slot.data:10",
                data,
                "mill.save.slot.info:10",
                info,
                "mill.save.slot.info:2",
                info,
                "mill.save.slot.data:2",
                data,
                "mill.save.auto.data:1",
                data));
        assertThat(found).extracting(Importer.Found::label).containsExactly("autosave 1", "slot 2", "slot 10");
        assertThat(found).extracting(one -> one.save().name()).containsExactly("", "Noon", "Noon");
        assertThat(found.get(0).notes()).singleElement().asString().contains("missing");
    }

    @Test
    void oldStorageAndBundlesAreListedLikewise() throws IOException {
        String save = history("{}");
        assertThat(SUGARCUBE.read(
                        dump("mill.saves", stored("{'autosave':%s,'slots':[null,%s]}".formatted(save, save)))))
                .extracting(Importer.Found::label)
                .containsExactly("autosave 0", "slot 1");
        String bundle = "{'slot':[{'index':5,'info':{},'data':%s},{'index':1,'info':{},'data':%s}],'auto':[]}";
        assertThat(SUGARCUBE.read(LzEncoder.toBase64(json(bundle.formatted(save, save)))))
                .extracting(Importer.Found::label)
                .containsExactly("slot 1", "slot 5");
    }

    @Test
    void anUnreadableSaveDoesNotHideTheOthers() throws IOException {
        String data = stored(history("{}"));
        List<Importer.Found> found = SUGARCUBE.read(dump(
                "mill.save.slot.data:0",
                data.substring(0, 9),
                "mill.save.slot.data:1",
                data,
                "(Saved Game ID) A",
                "[]"));
        assertThat(found).extracting(Importer.Found::label).containsExactly("slot 1");
        assertThat(found.get(0).notes())
                .anyMatch(note -> note.contains("slot 0") && note.contains("cut short"))
                .anyMatch(note -> note.contains("Harlowe"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'id':'mill'}|it has no state
        {'state':{'index':0,'delta':[]}}|its state has no moments
        {'state':{'index':1,'delta':[{}]}}|its index is not a number from 0 to 0
        {'state':{'index':0,'delta':[{'variables':{}}]}}|in moment 0, the title is missing or is not text
        {'auto':[],'slot':[]}|it holds no saves
        """)
    void anUnsoundSaveSaysWhatIsWrong(String save, String message) {
        assertThatIOException().isThrownBy(() -> sugarCube(json(save))).withMessage(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{'n':{'a':0}}", "{'none':{'a':0}}", "{'l':{'~':[1,0,5]}}", "{'n':[7,1]}", "{'n':[1,0,0]}", "3"})
    void aPatchThatDoesNotFitIsRefused(String patch) {
        assertThatIOException()
                .isThrownBy(() -> sugarCube(history("{'n':1,'l':[1]}", patch)))
                .withMessageStartingWith("in moment 1, ");
    }

    @Test
    void aCutOrDoubledFileIsRecognisedAndRefused() {
        String text = new String(LzEncoder.toBase64(RICH), US_ASCII);
        assertThatIOException()
                .isThrownBy(() -> Saves.only(SUGARCUBE, text.substring(0, 40).getBytes(UTF_8)))
                .withMessageContaining("cut short");
        assertThatIOException()
                .isThrownBy(() -> Saves.only(SUGARCUBE, (text + text).getBytes(UTF_8)))
                .withMessageContaining("more follows");
        assertThatIOException()
                .isThrownBy(
                        () -> Saves.only(SUGARCUBE, json("{'mill.saves':'ab").getBytes(UTF_8)))
                .withMessageContaining("JSON");
    }

    @Test
    void otherFilesAreNotRecognised() {
        for (String other :
                List.of("", "hello", "[1]", "{'state':{},'game':{}}", "{'(Saved Game ID) A':'','mill.saves':''}")) {
            assertThat(SUGARCUBE.recognises(json(other).getBytes(UTF_8)))
                    .as(other)
                    .isFalse();
        }
    }

    @Test
    void randomDamageIsReadOrRefused() throws IOException {
        var random = new Random(2);
        byte[] storage = dump("mill.saves", stored("{'autosave':null,'slots':[" + RICH + "]}"));
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            for (byte[] file : List.of(
                    Damage.toBytes(LzEncoder.toBase64(RICH), random),
                    Damage.toBytes(storage, random),
                    LzEncoder.toBase64(Damage.toValues(RICH, random)))) {
                refused += Damage.isRefused(SUGARCUBE, file) ? 1 : 0;
            }
        }
        assertThat(refused).isBetween(3000, 5900);
    }
}
