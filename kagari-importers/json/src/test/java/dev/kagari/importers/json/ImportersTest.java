package dev.kagari.importers.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Value;
import dev.kagari.api.state.Importer;
import dev.kagari.json.ValueJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportersTest {
    private static Value read(Importer importer, String file) throws IOException {
        assertThat(importer.recognises(file.getBytes(UTF_8))).isTrue();
        return Value.fields(
                importer.read(file.getBytes(UTF_8)).get(0).save().current().variables());
    }

    private static Value value(String json) throws IOException {
        return ValueJson.PLAIN.parse(json.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"name\": \"Old Zo\\u00eb\", \"bag\": [1, 2.5, true, null, \"7\"], \"at\": {\"class\": \"a.B\"}}",
                "// saved by hand\n{name:Old Zoë,bag:[1,2.5,true,null,\"7\"],at:{class:a.B}}",
                "\uFEFF{\r\nname: Old Zoë // the hero\r\nbag: [ 1, 2.5\r\n\ttrue, null, \"7\" ]\r\nat: { class: a.B }\r\n}\r\n"
            })
    void everyKindOfJsonGivesTheSame(String file) throws IOException {
        assertThat(read(new JsonImporter(), file))
                .isEqualTo(value("{'name':'Old Zoë','bag':[1,2.5,true,null,'7'],'at':{'class':'a.B'}}"));
    }

    @Test
    void fileThatIsCutShortAnywhereOrTooDeepIsRefused() {
        String whole = "{a:[1,{b:\"x\\u0041\"}],c:d}";
        for (int end = 1; end < whole.length(); end++) {
            String cut = whole.substring(0, end);
            assertThatThrownBy(() -> read(new JsonImporter(), cut)).as(cut).isInstanceOf(IOException.class);
        }
        assertThatThrownBy(() -> read(new JsonImporter(), "{a:" + "[".repeat(100_000)))
                .hasMessageContaining("nested");
        assertThatThrownBy(() -> read(new JsonImporter(), "{a:1\na:2}")).hasMessageContainingAll("line 2", "twice");
    }

    @Test
    void desktopPreferencesKeepTextThatOnlyLooksLikeANumber() throws IOException {
        var properties = new java.util.Properties();
        properties.putAll(Map.of(
                "gold", "120", "volume", "0.5", "hard", "true", "agent", "007", "version", "1.10", "name", "<Zoë😀>"));
        var file = new ByteArrayOutputStream();
        properties.storeToXML(file, null);

        assertThat(read(new PreferencesImporter(), file.toString(UTF_8)))
                .isEqualTo(
                        value("{'gold':120,'volume':0.5,'hard':true,'agent':'007','version':'1.10','name':'<Zoë😀>'}"));
        assertThat(read(new PreferencesImporter(), file.toString(UTF_8).replace("Zo", "🙂"))
                        .get("name"))
                .isEqualTo(Value.of("<🙂ë😀>"));
    }

    @Test
    void androidPreferencesKeepTheirTypesAndExpandNoEntity() throws IOException {
        String map =
                "<map><int name='gold' value='3'/><string name='code'>42</string><float name='volume' value='1.0'/></map>";

        assertThat(read(new PreferencesImporter(), "<?xml version='1.0' encoding='utf-8'?>\n" + map))
                .isEqualTo(value("{'gold':3,'code':'42','volume':1.0}"));
        assertThatThrownBy(() -> read(new PreferencesImporter(), "<!DOCTYPE map [<!ENTITY a 'b'>]>" + map))
                .hasMessageContaining("document type");
    }
}
