package dev.kagari.importers.twine;

import static dev.kagari.importers.twine.Saves.HARLOWE;
import static dev.kagari.importers.twine.Saves.dump;
import static dev.kagari.importers.twine.Saves.json;
import static dev.kagari.importers.twine.Saves.turns;
import static dev.kagari.importers.twine.Saves.value;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.testing.Damage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarloweImporterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        -2.5e-3|-0.0025
        1e21|1e21
        "a\\\\b\\n\\u00e9,)"|'a\\\\b\\né,)'
        (a: 1 , true,(a:))|[1,true,[]]
        (dm:"k",(ds:1,"1"))|{'$map':[['k',{'$set':[1,'1']}]]}
        (a:(rgb:1,2,3),7)|[{'$opaque':{'engine':'harlowe','source':'(rgb:1,2,3)'}},7]
        (a:_n where _n's 1st is ',',7)|
        """)
    void sourceIsRead(String source, String expected) throws IOException {
        Value read = x(turns(source));
        if (expected == null) {
            assertThat(read.asItems().values()).hasSize(2).endsWith(Value.of(7));
        } else {
            assertThat(read).isEqualTo(value(expected));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"navy", "(dm:1)", "(a:1", "\"open", "1+1", "it", "truest", "1e999", "\"\\q\"", ""})
    void otherSourceStaysOpaque(String source) throws IOException {
        assertThat(x(turns(source)))
                .isEqualTo(new Value.Opaque(
                        value("{'engine':'harlowe'}").asFields().with("source", Value.of(source))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "b"|"a"+it+"c"|'abc'
        (ds:1,2)|it+(ds:3)-(ds:1)|{'$set':[2,3]}
        (a:5,6)|(a:its 2th,its 1st)+it|[6,5,5,6]
        (a:(dm:"k",(a:8)))|its 1th's ("k")'s 1th|8
        (dm:"k",1,"l",2)|it+(dm:"k",its ("l"))|{'$map':[['k',2],['l',2]]}
        """)
    void aViaBuildsOnThePreviousValue(String source, String via, String expected) throws IOException {
        assertThat(x(turns(source, via))).isEqualTo(value(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(a:its 3th)", "it*2", "its (\"k\")", "it+\"x\"", "(a:1,its last)"})
    void aViaThatCannotBeFollowedIsNotGuessed(String via) throws IOException {
        assertThat(x(turns("(a:5,6)", via)))
                .isEqualTo(new Value.Opaque(
                        value("{'engine':'harlowe','base':[5,6]}").asFields().with("via", Value.items(Value.of(via)))));
    }

    @Test
    void anAtStaysOpaqueHoweverManyViasFollow() throws IOException {
        String via = ",{'passage':'B','variables':{'x':{'via':'(a:it)'}}}";
        ForeignSave save = read("[{'passage':'A','variables':{'x':{'at':'A','from':1,'to':9}}}" + via.repeat(400)
                        + ",{'passage':'C','variables':{'x':{'via':'(a:1)'}}}]")
                .save();
        Value description = ((Value.Opaque) save.moments().get(400).get("x")).description();
        assertThat(description.get("base"))
                .isEqualTo(save.moments().get(0).get("x"))
                .isInstanceOf(Value.Opaque.class);
        assertThat(description.get("via").asItems().values()).hasSize(400);
        assertThat(save.current().get("x")).isEqualTo(value("[1]"));
    }

    @Test
    void turnsAddUp() throws IOException {
        ForeignSave save =
                read("[{'passage':'A','variables':{'l':'(a:1)','n':'1','TwineScript_TypeDefs':{}},'seed':'s'},"
                                + "'B',{'passage':'C','variables':{'n':null,'l':'(a:1)'}}]")
                        .save();
        assertThat(save.moments()).extracting(Moment::title).containsExactly("A", "B", "C");
        assertThat(save.moments().get(1).variables()).containsOnlyKeys("l", "n");
        assertThat(save.current().variables()).containsOnlyKeys("l");
        assertThat(save.current().get("l")).isSameAs(save.moments().get(0).get("l"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'x':'10','n':1}|'10'|0
        {'x':{'(datamap:)':[['k',{'(dataset:)':[1.0]}]]}}|{'$map':[['k',{'$set':[1]}]]}|0
        {'x':'10','name':'Ada'}|'10'|1
        {'x':'10','l':'(a:)'}|10|0
        {'x':'10','tint':'red'}|10|1
        """)
    void theEncodingIsToldFromTheValuesAndADoubtIsNoted(String variables, String expected, int notes)
            throws IOException {
        Importer.Found found = read("[{'passage':'A','variables':" + variables + "}]");
        assertThat(found.save().current().get("x")).isEqualTo(value(expected));
        assertThat(found.notes()).hasSize(notes);
    }

    @Test
    void anUnreadableSaveDoesNotHideTheOthers() throws IOException {
        List<Importer.Found> found = HARLOWE.read(dump(
                "(Saved Game ID) A",
                "{}",
                "(Saved Game ID) B) 2",
                json("['Yard']"),
                "(Saved Game Filename ID) B) 2",
                "Noon"));
        assertThat(found).extracting(Importer.Found::label).containsExactly("slot \"B) 2\"");
        assertThat(found.get(0).save().name()).isEqualTo("Noon");
        assertThat(found.get(0).notes()).singleElement().asString().contains("slot \"A\"", "not a list of turns");
    }

    @Test
    void anUnsoundSaveSaysWhatIsWrong() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> read("['A','B',{}]"))
                .withMessage("in slot \"A\", turn 3 has no passage");
        byte[] latin = turns("\"é\"");
        latin[new String(latin, US_ASCII).indexOf('\uFFFD')] = 'e';
        assertThatIOException().isThrownBy(() -> x(latin)).withMessage("it is not UTF-8 text");
        assertThatIOException()
                .isThrownBy(() -> x(Arrays.copyOf(turns("1"), 30)))
                .withMessageContaining("JSON");
    }

    @Test
    void textAsPeopleSaveItIsRead() throws IOException {
        assertThat(x(("\uFEFF\r\n " + new String(turns("7"), UTF_8) + "\r\n").getBytes(UTF_8)))
                .isEqualTo(Value.of(7));
        assertThat(x(json("[{'passage':'A','variables':{'x':7}}]").getBytes(UTF_8)))
                .isEqualTo(Value.of(7));
    }

    @Test
    void randomDamageIsReadOrRefused() throws IOException {
        var random = new Random(4);
        byte[] file =
                turns("(a:(dm:\"k\",\"\\u00e9\\n\"),(ds:1,-2e3),red)", "(a:its 1th's (\"k\")+\"x\",its 2th-(ds:1))");
        String old = json("[{'passage':'A','variables':{'m':{'(datamap:)':[['k',[{'(dataset:)':[1]}]]]}}}]");
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            refused += Damage.isRefused(HARLOWE, Damage.toBytes(file, random)) ? 1 : 0;
            refused += Damage.isRefused(HARLOWE, dump("(Saved Game ID) A", Damage.toValues(old, random))) ? 1 : 0;
        }
        assertThat(refused).isBetween(1000, 5500);
    }

    private static Importer.Found read(String turns) throws IOException {
        return HARLOWE.read(dump("(Saved Game ID) A", json(turns))).get(0);
    }

    private static Value x(byte[] file) throws IOException {
        return Saves.only(HARLOWE, file).current().get("x");
    }
}
