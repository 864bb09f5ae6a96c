package dev.kagari.importers.narraleaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.ValueJson;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Builds small saves. JSON is written with single quotes, for the eye's sake. */
final class Saves {
    static final Importer IMPORTER = new NarraLeafImporter();

    /** Four lines, of which the second has no snapshot, with unknown fields at every level. */
    static final String STORY = file(
            game(
                    "{'n':{'type':'any','data':4,'hint':1},'on':{'type':'any','data':[['2001-02-03T04:05:06.007Z',null]],"
                            + "'dates':[[0,0]],'undefineds':[[0,1]]}}",
                    4),
            line(1, "{'type':'say','text':'One','voice':null,'character':'Ada'}", game(counter(1), 1)),
            line(2, "{'type':'say','text':'Two','voice':'v2','character':null}", "null"),
            line(3, "{'type':'menu','text':'Three?','selected':'Yes'}", game(counter(3), 3)),
            line(4, "{'type':'say','text':'Four','voice':null,'character':'Bo'}", game(counter(4), 4)));

    private Saves() {}

    static Value value(String tagged) throws IOException {
        return ValueJson.TAGGED.parse(tagged.replace('\'', '"'));
    }

    static String game(String namespace, int action) {
        return ("{'store':{'persistent:mill':%s,'game':{}},'weather':'wet','stage':{'scenes':['yard']},"
                        + "'elementStates':[{'id':'wheel','data':{'turns':%s},'z':1},{'id':'door','data':{}}],"
                        + "'stackModel':{'items':['a-%s']},'asyncStackModels':[],'services':{'quests':[1]}}")
                .formatted(namespace, action, action);
    }

    static String file(String game, String... lines) {
        String history = lines.length == 0 ? "}" : ",'history':[" + String.join(",", lines) + "]}";
        return ("{'name':'Noon','meta':{'updated':86400000,'lastSentence':'Four','lastSpeaker':'Bo','version':3,'mod':1},"
                        + "'game':" + game.substring(0, game.length() - 1) + history + ",'cover':'x.png'}")
                .replace('\'', '"');
    }

    static ForeignSave read(String json) throws IOException {
        byte[] file = json.getBytes(UTF_8);
        assertThat(IMPORTER.recognises(file)).isTrue();
        return IMPORTER.read(file).get(0).save();
    }

    static String export(ForeignSave save, List<String> notes) throws IOException {
        return new String(new NarraLeafExporter().write(save, TestContext.of(Map.of()), notes::add), UTF_8);
    }

    private static String counter(int count) {
        return "{'n':{'type':'any','data':" + count + "}}";
    }

    private static String line(int number, String element, String snapshot) {
        return "{'actionId':'a-%s','element':%s,'seen':true,'snapshot':%s}".formatted(number, element, snapshot);
    }
}
