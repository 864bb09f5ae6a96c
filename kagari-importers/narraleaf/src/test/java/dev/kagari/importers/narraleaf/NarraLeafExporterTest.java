package dev.kagari.importers.narraleaf;

import static dev.kagari.importers.narraleaf.Saves.STORY;
import static dev.kagari.importers.narraleaf.Saves.export;
import static dev.kagari.importers.narraleaf.Saves.read;
import static dev.kagari.importers.narraleaf.Saves.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Moment;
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

class NarraLeafExporterTest {
    private final List<String> notes = new ArrayList<>();
    private final ForeignSave imported;

    NarraLeafExporterTest() throws IOException {
        imported = read(STORY);
    }

    @Test
    void anUntouchedSaveIsWrittenAsItCame() throws IOException {
        assertThat(export(imported, notes)).isEqualTo(STORY);
        assertThat(notes).isEmpty();
    }

    @Test
    void aSaveFromElsewhereIsRefused() {
        var save = new ForeignSave("", null, List.of(Moment.EMPTY), 0, List.of(), "", Value.Fields.EMPTY);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> export(save, notes))
                .withMessageContaining("imported from NarraLeaf");
    }

    @Test
    void aMomentWithoutItsStackIsRefused() {
        Moment bare = imported.current().withParts(imported.current().parts().without("stack"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> export(at(0, bare), notes))
                .withMessageContaining("lost");
    }

    @Test
    void afterAnUndoTheHistoryEndsAtTheCurrentLine() throws IOException {
        String json = export(at(1, imported.moments().toArray(new Moment[0])), notes);
        ForeignSave back = read(json);
        assertThat(back.backlog()).isEqualTo(imported.backlog().subList(0, 3));
        assertThat(back.current().variables())
                .isEqualTo(imported.moments().get(1).variables());
        assertThat(back.current().parts().get("stack")).isEqualTo(value("{'items':['a-3']}"));
        assertThat(value(json).get("meta").get("lastSentence")).isEqualTo(Value.of("Two"));
        assertThat(notes).singleElement().asString().contains("redone");
    }

    @Test
    void aCommitIsWrittenEvenIfOlderMomentsAreCut() throws IOException {
        Moment before = imported.current();
        Moment after = before.with(
                        "persistent:mill",
                        before.get("persistent:mill").asFields().with("n", Value.of(5)))
                .with("local:barn", value("{'at':[{'$date':'2001-01-01T00:00:00Z'}]}"))
                .withParts(before.parts()
                        .without("element/door")
                        .with("element/cat", value("{}"))
                        .with("service/map", Value.of(1)));
        String json = export(at(0, after), notes);
        ForeignSave back = read(json);
        assertThat(back.current().variables()).isEqualTo(after.variables());
        assertThat(back.current().parts().without("narraleaf"))
                .isEqualTo(after.parts().without("narraleaf"));
        assertThat(back.backlog()).isEqualTo(imported.backlog());
        assertThat(json).contains("{\"type\":\"any\",\"data\":5,\"hint\":1}");
        assertThat(notes).isEmpty();
    }

    @Test
    void linesShownInKagariFollowUnlessTheyWereUndone() throws IOException {
        Moment fifth = imported.current().with("game", value("{'line':5}"));
        Moment sixth = fifth.with("game", value("{'line':6}"));
        var backlog = new ArrayList<>(imported.backlog());
        backlog.add(new ForeignSave.Shown(new BacklogLine("t5", "a-5", "Cy", "Five", Value.NULL, true), fifth));
        backlog.add(new ForeignSave.Shown(new BacklogLine("t6", "a-6", null, "Six", Value.NULL, true), sixth));
        var save = new ForeignSave("", null, List.of(fifth, sixth), 0, backlog, "narraleaf", imported.envelope());
        String json = export(save, notes);
        assertThat(read(json).backlog())
                .extracting(shown -> shown.line().text())
                .containsExactly("One", "Two", "Three?", "Four", "Five");
        assertThat(value(json).get("meta").get("lastSpeaker")).isEqualTo(Value.of("Cy"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        7|not an object
        {'x':{'$set':[1]}}|A set
        {'x':{'$map':[[1,2]]}}|A map
        {'x':[{'$opaque':1}]}|opaque
        {'x':{'$real':'NaN'}}|not finite
        {'x':9007199254740993}|round
        {'x':{'$date':'2001-01-01T00:00:00.000001Z'}}|milliseconds
        """)
    void whatNarraLeafCannotHoldGetsANote(String variable, String word) throws IOException {
        export(at(0, imported.current().with("odd", value(variable))), notes);
        assertThat(notes).singleElement().asString().contains(word, "\"odd\"");
    }

    @Test
    void anyNamespaceComesBack() throws IOException {
        var random = new Random(2);
        for (int round = 0; round < 300; round++) {
            Moment moment = imported.current().with("game", Value.fields(Map.of("x", any(random, 4))));
            assertThat(read(export(at(0, moment), notes)).current().variables()).isEqualTo(moment.variables());
        }
        assertThat(notes).isEmpty();
    }

    private static Value any(Random random, int depth) {
        List<Value> inner = Stream.generate(() -> any(random, depth - 1))
                .limit(depth == 0 ? 0 : random.nextInt(4))
                .toList();
        return switch (random.nextInt(9)) {
            case 0 -> Value.NULL;
            case 1 -> Unwrapper.UNDEFINED;
            case 2 -> Value.of(random.nextDouble());
            case 3 -> Value.of("\uD83D" + random.nextInt());
            case 4 -> Value.of(Instant.ofEpochMilli(random.nextLong() % 8_640_000_000_000_000L >> random.nextInt(12)));
            case 5, 6 -> new Value.Items(inner);
            default ->
                Value.fields(inner.stream()
                        .collect(Collectors.toMap(
                                v -> List.of("type", "data", "0", "").get(random.nextInt(4)), v -> v, (a, b) -> b)));
        };
    }

    private ForeignSave at(int index, Moment... moments) {
        return new ForeignSave(
                imported.name(),
                imported.time(),
                List.of(moments),
                index,
                imported.backlog(),
                imported.format(),
                imported.envelope());
    }
}
