package dev.kagari.core.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Divergence.Unreadable.Reason;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.wiring.Part;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saves on their way between slots and files, in Kagari's format and in another engine's. */
class ExchangeTest extends Rig {
    /**
     * A format with a save on each line after the first: the titles of its moments, of which the second is current. A
     * title of the form "odd N" brings that many variables that cannot be interpreted, and "deep" one past the limits.
     */
    public static final class Diary implements Importer, Exporter {
        @Override
        public String name() {
            return "diary";
        }

        @Override
        public boolean recognises(byte[] file) {
            return new String(file, UTF_8).startsWith("Dear diary");
        }

        @Override
        public List<Found> read(byte[] file) {
            return new String(file, UTF_8).lines().skip(1).map(Diary::saveOf).toList();
        }

        @Override
        public byte[] write(ForeignSave save, Context context, Consumer<String> notes) {
            notes.accept("A diary keeps only titles.");
            return save.moments().stream()
                    .map(Moment::title)
                    .collect(joining(",", "Dear diary\n", ""))
                    .getBytes(UTF_8);
        }

        private static Found saveOf(String line) {
            List<Moment> moments =
                    Stream.of(line.split(",", -1)).map(Diary::momentOf).toList();
            var said = new BacklogLine("t", "say", "Mei", "Hello", Value.NULL, true);
            List<ForeignSave.Shown> backlog =
                    line.contains("talk") ? List.of(new ForeignSave.Shown(said, moments.get(0))) : List.of();
            var save = new ForeignSave("", null, moments, 1, backlog, "diary", Value.Fields.EMPTY);
            return new Found("page " + moments.get(0).title(), save, List.of("From a diary."));
        }

        private static Moment momentOf(String title) {
            Moment moment = Moment.EMPTY.titled(title).with("plain", Value.items(Value.of(title)));
            Value odd = new Value.Opaque(Value.NULL);
            List<Value> hidden = List.of(
                    odd,
                    Value.items(Value.of(1), odd),
                    Value.Fields.EMPTY.with("in", odd),
                    Value.members(List.of(odd)),
                    Value.pairs(List.of(odd), List.of(Value.NULL)));
            for (int i = 0; title.startsWith("odd ") && i < Integer.parseInt(title.substring(4)); i++) {
                moment = moment.with("" + (char) ('a' + i), hidden.get(i % hidden.size()));
            }
            return title.equals("deep")
                    ? moment.with(
                            "deep",
                            Stream.iterate(Value.NULL, Value::items)
                                    .skip(300)
                                    .findFirst()
                                    .orElseThrow())
                    : moment;
        }
    }

    private final Kagari kagari = launch();

    @TempDir
    Path folder;

    private Path diary(String... saves) throws IOException {
        return Files.writeString(folder.resolve("diary"), "Dear diary\n" + String.join("\n", saves));
    }

    private static Reason refusal(ImportResult result) {
        return ((ImportResult.Unreadable) result).problem().reason();
    }

    @Test
    void foreignSaveArrivesWithItsHistoryAndItsNotes() throws IOException {
        var imported = (ImportResult.Imported) kagari.importSave(diary("cave,hall,roof"), Slot.quick(), false);

        assertThat(imported.notes()).containsExactly("From a diary.");
        assertThat(imported.info().text()).isEqualTo("hall");
        StateGame game = loaded(kagari, Slot.quick());
        assertThat(List.of(game.undo().title(), game.redo().title(), game.redo().title()))
                .containsExactly("cave", "hall", "roof");
    }

    @Test
    void slotShowsTheLastLineOfAForeignBacklog() throws IOException {
        SlotInfo info = ((ImportResult.Imported) kagari.importSave(diary("talk,hall"), Slot.quick(), false)).info();
        assertThat(List.of(info.speaker(), info.text())).containsExactly("Mei", "Hello");
    }

    @Test
    void fileWithSeveralSavesIsImportedOnlyOnceOneIsPicked() throws IOException {
        Path file = diary("a,first", "b,second");

        assertThat(kagari.importSave(file, Slot.quick(), false))
                .isEqualTo(new ImportResult.Several(List.of("page a, first", "page b, second")));
        for (int pick : new int[] {-1, 2}) {
            assertThatThrownBy(() -> kagari.importSave(file, Slot.quick(), false, pick))
                    .hasMessageContaining("from 0 to 1");
        }
        assertThat(slots(kagari)).isEmpty();

        kagari.importSave(file, Slot.manual(0), false, 0);
        assertThat(kagari.importSave(file, Slot.manual(1), false, 1)).isInstanceOf(ImportResult.Imported.class);
        assertThat(kagari.importSave(file, Slot.manual(0), false, 1)).isEqualTo(new ImportResult.Occupied());
        assertThat(slots(kagari)).containsExactly("0: first", "1: second");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5  | opaque: a, b, c, d, e.
            10 | i, j.
            12 | i, j and 2 more.
            """)
    void playerIsToldOfValuesThatCannotBeInterpretedWhereverTheyLie(int count, String ending) throws IOException {
        var imported = (ImportResult.Imported) kagari.importSave(diary("cave,hall,odd " + count), Slot.quick(), false);
        assertThat(imported.notes()).hasSize(2).last().asString().endsWith(ending);
    }

    @Test
    void fileThatCannotBeImportedSaysWhyAndLeavesTheSlotAlone() throws IOException {
        commit(kagari.startState(), "mine").save(Slot.quick());
        Path letter = Files.writeString(folder.resolve("letter"), "Dear Sir or Madam");

        assertThat(((ImportResult.Unreadable) kagari.importSave(letter, Slot.quick(), true))
                        .problem()
                        .describe())
                .contains("diary");
        assertThat(refusal(kagari.importSave(diary(), Slot.quick(), true))).isEqualTo(Reason.DAMAGED);
        assertThat(refusal(kagari.importSave(diary("cave,deep"), Slot.quick(), true)))
                .isEqualTo(Reason.TOO_LARGE);
        assertThat(slots(kagari)).startsWith("quick: mine");
    }

    @Test
    void foreignSaveIsNoWayAroundASignature() throws IOException {
        Kagari signed = launch(NOVEL.codecs(List.of(Part.<Codec>of("hmac").with("key", "a key that is long enough"))));
        assertThat(refusal(signed.importSave(diary("cave,hall"), Slot.quick(), true)))
                .isEqualTo(Reason.WRONG_KEY);
    }

    @Test
    void exportReplacesOnlyAnOlderExportAndWarnsOfWhatItLeavesOut() throws IOException {
        commit(kagari.startState(), "cave", "hall").save(Slot.quick());
        Path older = diary("old,older");
        Path letter = Files.writeString(folder.resolve("letter"), "Dear Sir or Madam");

        assertThat(kagari.exportSave(Slot.quick(), older, "diary", Map.of()))
                .containsInstanceOf(SaveFile.StateSave.class);
        assertThatThrownBy(() -> kagari.exportSave(Slot.quick(), letter, "diary", Map.of()))
                .hasMessageContaining("would be lost");
        assertThatThrownBy(() -> kagari.exportSave(Slot.quick(), older)).hasMessageContaining("would be lost");
        assertThatThrownBy(() -> kagari.exportSave(Slot.quick(), folder)).hasMessageContaining("not an ordinary file");

        assertThat(older).hasContent("Dear diary\ncave,hall");
        assertThat(letter).hasContent("Dear Sir or Madam");
        assertThat(warnings).containsExactly(new Warning(Warning.Kind.INEXACT_EXPORT, "A diary keeps only titles."));
    }

    @Test
    void slotThatIsEmptyDamagedOrAStorysIsNotExportedAsAState() throws IOException {
        Path file = folder.resolve("out");
        put("game/player/slots/0.save", new byte[64]);
        kagari.start(new Toy("One")).save(Slot.manual(1));

        assertThat(kagari.exportSave(Slot.quick(), file)).isEmpty();
        assertThat(kagari.exportSave(Slot.quick(), file, "diary", Map.of())).isEmpty();
        assertThat(kagari.exportSave(Slot.manual(0), file)).containsInstanceOf(SaveFile.Unreadable.class);
        assertThat(kagari.exportSave(Slot.manual(0), file, "diary", Map.of()))
                .containsInstanceOf(SaveFile.Unreadable.class);
        assertThatThrownBy(() -> kagari.exportSave(Slot.manual(1), file, "diary", Map.of()))
                .hasMessageContaining("story game's save");
        assertThatThrownBy(() -> kagari.exportSave(Slot.manual(1), file, "dairy", Map.of()))
                .hasMessageContaining("diary");
        assertThat(file).doesNotExist();
    }

    @Test
    void exportOfAStoryDescribesItAsInspectingTheFileDoes() throws IOException {
        Path file = folder.resolve("out");
        play(kagari.start(new Toy("x += 2; One; ? A | B; Two"), Start.seeded(7)), ".1")
                .save(Slot.quick());

        var save = (SaveFile.StorySave) kagari.exportSave(Slot.quick(), file).orElseThrow();

        assertThat(List.of(save.formatVersion(), save.seed(), save.steps(), save.selections(), save.variables()))
                .containsExactly(1, 7L, 3, List.of("B"), Map.of("x", Value.of(2)));
        assertThat(Kagari.inspect(file)).isEqualTo(save);
        assertThat(Kagari.inspect(diary())).isInstanceOf(SaveFile.Unreadable.class);
        assertThatThrownBy(() -> kagari.importSave(file, Slot.manual(0), false, 1))
                .hasMessageContaining("no save 1");
        assertThatThrownBy(() -> Kagari.inspect(folder.resolve("gone"))).hasMessageContaining("no such file");
    }

    @Test
    void closedKagariRefusesEveryCallThatWouldReachAStore() throws IOException {
        Path file = diary("cave,hall");
        StoryGame story = kagari.start(new Toy("One; Two"));
        StateGame state = commit(kagari.startState(), "1", "2");
        kagari.close();

        List<ThrowingCallable> calls = List.of(
                () -> kagari.start(new Toy("One")),
                kagari::startState,
                kagari::slots,
                () -> kagari.exportSave(Slot.auto(0), file),
                () -> kagari.exportSave(Slot.auto(0), file, "diary", Map.of()),
                () -> kagari.importSave(file, Slot.quick(), true),
                () -> kagari.importSave(file, Slot.quick(), true, 0),
                story::next,
                () -> story.save(Slot.quick()),
                state::undo,
                () -> state.commit(Moment.EMPTY));
        for (ThrowingCallable call : calls) {
            assertThatThrownBy(call).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
        }
    }
}
