package dev.kagari.importers.flash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Value;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.json.Limits;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** These run in a heap of 256 MiB, which the build sets. */
class FlashImporterTest {
    private final Importer importer = new FlashImporter();

    @Test
    void theProviderIsFoundOnTheClassPath() {
        assertThat(ServiceLoader.load(Importer.class))
                .extracting(Importer::name)
                .containsExactly("flash");
    }

    @Test
    void amf0IsRead() throws IOException {
        Moment moment = read(amf0()).save().current();
        assertThat(Value.fields(moment.variables()))
                .isEqualTo(
                        value(
                                "{'n':3,'o':{'':'é','l':[0.5,true]},'again':[0.5,true],'on':{'$date':'1970-01-02T00:00:00Z'},"
                                        + "'holes':{'$opaque':{'engine':'flash','type':'array','length':2000000000,'fields':{'1':null}}},"
                                        + "'cat':{'$opaque':{'engine':'flash','type':'instance','class':'Cat','fields':{'lives':9}}}}"));
        assertThat(moment.get("again")).isSameAs(moment.get("o").get("l"));
    }

    @Test
    void amf3IsRead() throws IOException {
        assertThat(Value.fields(read(amf3()).save().current().variables()))
                .isEqualTo(value("{'l':[{'hp':-1,'tag':'l'},{'hp':268435455},{'hp':-1,'tag':'l'}],'v':[4294967295],"
                        + "'d':{'$map':[[[4294967295],{'$opaque':{'engine':'flash','type':'bytes','base64':'AQI='}}]]},"
                        + "'nan':{'$opaque':{'engine':'flash','type':'number','value':'NaN'}}}"));
    }

    @Test
    void anyIntegerAndAnyDoubleIsRead() throws IOException {
        var random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            int whole = random.nextInt() >> (3 + random.nextInt(29));
            double real = random.nextDouble();
            Moment moment = read(new Sol(3)
                            .text("i")
                            .bytes(4)
                            .u29(whole & 0x1FFFFFFF)
                            .bytes(0)
                            .text("w")
                            .bytes(5)
                            .f64(whole * 1e6)
                            .bytes(0)
                            .text("r")
                            .bytes(5)
                            .f64(real)
                            .bytes(0))
                    .save()
                    .current();
            assertThat(moment.variables())
                    .isEqualTo(Map.of("i", Value.of(whole), "w", Value.of(whole * 1_000_000L), "r", Value.of(real)));
        }
    }

    @Test
    void aCycleIsOpaqueAndNoted() throws IOException {
        for (Sol sol : List.of(
                new Sol(0).text("x").bytes(0x0A).i32(1).bytes(7, 0, 0, 0),
                new Sol(3).text("x").bytes(9, 3, 1, 9, 0, 0))) {
            Importer.Found found = read(sol);
            assertThat(found.save().current().get("x"))
                    .isEqualTo(value("[{'$opaque':{'engine':'flash','type':'cycle','reference':0}}]"));
            assertThat(found.notes()).singleElement().asString().contains("cycle");
        }
    }

    @Test
    void keysThatLookAlikeAreBothKept() throws IOException {
        assertThat(read(new Sol(3).text("x").bytes(0x11, 5, 0, 9, 1, 1, 2, 9, 1, 1, 3, 0))
                        .save()
                        .current()
                        .get("x"))
                .isEqualTo(value(
                        "{'$opaque':{'engine':'flash','type':'dictionary','keys':[[],[]],'values':[false,true]}}"));
    }

    @Test
    void textThatIsNotUtf8IsOpaque() throws IOException {
        assertThat(read(new Sol(0).text("x").bytes(2, 0, 1, 0xE9, 0))
                        .save()
                        .current()
                        .get("x"))
                .isEqualTo(value("{'$opaque':{'engine':'flash','type':'text','base64':'6Q=='}}"));
    }

    @Test
    void anUnsoundFileSaysWhatIsWrong() {
        assertRefused(
                new Sol(3).text("x").bytes(0x0A, 7).text("Vault").file(), "externalizable class \"Vault\" at byte 36");
        assertRefused(new Sol(3).text("x").bytes(9, 4, 0).file(), "names entry 2 of only 0");
        assertRefused(new Sol(3).text("x").bytes(0x0A, 5, 0).file(), "names class 1 of only 0");
        assertRefused(new Sol(0).text("x").bytes(0x42, 0).file(), "no value of type 66");
        assertRefused(new Sol(0).text("x").bytes(5, 1).file(), "zero byte");
        assertRefused(new Sol(2).file(), "version is 2");
        assertRefused(Arrays.copyOf(amf0().file(), 40), "cut short");
    }

    @Test
    void aHugeDeclaredLengthIsRefused() {
        for (int marker : new int[] {0x0A, 0x0C, 0x0F}) {
            assertRefused(new Sol(0).text("x").bytes(marker).i32(-1).file(), "past the end");
        }
        for (int marker : new int[] {6, 7, 9, 0x0B, 0x0C, 0x0D, 0x0E, 0x0F, 0x10, 0x11}) {
            assertRefused(new Sol(3).text("x").bytes(marker).u29(0x1FFFFFFF).file(), "past the end");
        }
    }

    @Test
    void nestingIsReadUpToTheLimit() throws IOException {
        assertThat(ValueJson.TAGGED.toBytes(
                        read(nested(Limits.DEPTH)).save().current().get("x")))
                .hasSize(2 * Limits.DEPTH + 4);
        assertRefused(nested(Limits.DEPTH + 1).file(), "nested");
        assertRefused(nested(100_000).file(), "nested");
    }

    @Test
    void depthThatComesOfReferencesOrDescriptionsCounts() {
        Sol chain = new Sol(3).text("x").bytes(9, 1, 1, 0);
        assertRefused(
                chain.times(300, i -> chain.bytes(0, 9, 3, 1, 9).u29(2 * i).bytes(0))
                        .file(),
                "nested");
        Sol named = new Sol(3).text("x");
        named.times(100, i -> named.bytes(9, 1, 0))
                .bytes(1)
                .times(100, i -> named.bytes(1))
                .bytes(0);
        assertRefused(named.file(), "nested");
    }

    @Test
    void referencesThatMultiplyAreRefused() {
        Sol doubling = new Sol(3).text("x").bytes(9, 1, 1, 0);
        assertRefused(
                doubling.times(60, i -> doubling.bytes(0, 9, 5, 1, 9, 2 * i, 9, 2 * i, 0))
                        .file(),
                "unpacks");
        Sol echo = new Sol(3).text("x".repeat(100_000)).bytes(9).u29(2001).bytes(1);
        assertRefused(echo.times(1000, i -> echo.bytes(6, 0)).bytes(0).file(), "unpacks");
    }

    @Test
    void dictionariesAsKeysOfDictionariesAreRead() throws IOException {
        Sol sol = new Sol(3).text("x");
        sol.times(40, i -> sol.bytes(0x11, 5, 0))
                .bytes(1)
                .times(40, i -> sol.bytes(1, 2, 1))
                .bytes(0);
        Value expected = Value.NULL;
        for (int level = 0; level < 40; level++) {
            expected = Value.pairs(List.of(expected, Value.of(false)), List.of(Value.NULL, Value.NULL));
        }
        assertThat(read(sol).save().current().get("x")).isEqualTo(expected);
    }

    @Test
    void aLargeKeyThatEveryLevelHashesAgainIsRefused() {
        Sol sol = new Sol(3).text("x");
        sol.times(40, i -> sol.bytes(0x11, 5, 0))
                .bytes(6)
                .text("a".repeat(2_000_000))
                .times(40, i -> sol.bytes(1, 2, 1))
                .bytes(0);
        assertRefused(sol.file(), "keys");
    }

    @Test
    void aFloodOfTinyValuesIsRefused() {
        Sol sol = new Sol(3).text("x").bytes(9).u29(2 * 6_000_000 + 1).bytes(1);
        assertRefused(sol.times(6_000_000, i -> sol.bytes(9, 1, 1)).bytes(0).file(), "memory");
    }

    @Test
    void aStateOfTwentyMegabytesIsRead() throws IOException {
        Sol sol = new Sol(0).text("x").bytes(0x0A).i32(350_000);
        sol.times(
                350_000,
                i -> sol.bytes(3)
                        .text("id")
                        .bytes(0)
                        .f64(i)
                        .text("name")
                        .bytes(2)
                        .text("Person " + i)
                        .text("health")
                        .bytes(0)
                        .f64(i / 7.0)
                        .bytes(0, 0, 9));
        byte[] file = sol.bytes(0).file();
        assertThat(file.length).isGreaterThan(19_000_000);
        assertThat(importer.read(file)
                        .get(0)
                        .save()
                        .current()
                        .get("x")
                        .asItems()
                        .values())
                .hasSize(350_000);
    }

    @Test
    void randomDamageIsReadOrRefused() {
        var random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] file = (round % 2 == 0 ? amf0() : amf3()).file();
            file[random.nextInt(file.length)] = (byte) random.nextInt(random.nextBoolean() ? 256 : 20);
            Throwable failure = catchThrowable(() -> importer.read(file));
            if (failure != null) {
                assertThat(failure).isInstanceOf(IOException.class);
                refused++;
            }
        }
        assertThat(refused).isBetween(5000, 19_000);
    }

    private static Sol amf0() {
        return new Sol(0)
                .text("n")
                .bytes(0)
                .f64(3)
                .bytes(0)
                .text("o")
                .bytes(3)
                .text("")
                .bytes(2)
                .text("é")
                .text("l")
                .bytes(8)
                .i32(2)
                .text("1")
                .bytes(1, 1)
                .text("0")
                .bytes(0)
                .f64(0.5)
                .bytes(0, 0, 9, 0, 0, 9, 0)
                .text("again")
                .bytes(7, 0, 3, 0)
                .text("on")
                .bytes(0x0B)
                .f64(86_400_000)
                .bytes(0, 60, 0)
                .text("holes")
                .bytes(8)
                .i32(2_000_000_000)
                .text("1")
                .bytes(5, 0, 0, 9, 0)
                .text("cat")
                .bytes(0x10)
                .text("Cat")
                .text("lives")
                .bytes(0x11, 4, 9, 0, 0, 9, 0);
    }

    private static Sol amf3() {
        return new Sol(3)
                .text("l")
                .bytes(9, 7, 1)
                .bytes(0x0A, 0x1B, 1)
                .text("hp")
                .bytes(4)
                .u29(0x1FFFFFFF)
                .text("tag")
                .bytes(6, 0, 1)
                .bytes(0x0A, 1, 4)
                .u29(0x0FFFFFFF)
                .bytes(1)
                .bytes(0x0A, 2, 0)
                .text("v")
                .bytes(0x0E, 3, 0)
                .i32(-1)
                .bytes(0)
                .text("d")
                .bytes(0x11, 3, 0, 0x0E, 6, 0x0C, 5, 1, 2, 0)
                .text("nan")
                .bytes(5)
                .f64(Double.NaN)
                .bytes(0);
    }

    private static Sol nested(int depth) {
        Sol sol = new Sol(3).text("x");
        return sol.times(depth, i -> sol.bytes(9, 3, 1)).bytes(1, 0);
    }

    private static Value value(String tagged) throws IOException {
        return ValueJson.TAGGED.parse(tagged.replace('\'', '"'));
    }

    private Importer.Found read(Sol sol) throws IOException {
        return importer.read(sol.file()).get(0);
    }

    private void assertRefused(byte[] file, String words) {
        assertThat(importer.recognises(file)).isTrue();
        assertThatIOException().isThrownBy(() -> importer.read(file)).withMessageContaining(words);
    }
}
