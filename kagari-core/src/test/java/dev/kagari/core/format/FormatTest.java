package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kagari.api.Divergence.Unreadable.Reason;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest extends Rig {
    private static final Toy STORY =
            new Toy("x += 0; One; ask who; x += host(); ? A | B=b; Two; :far; Three; ? C | D; Four");

    private byte[] save;

    @BeforeEach
    void makeASave() throws IOException {
        StoryGame game = play(launch().start(STORY, Start.seeded(-5).withFunction("host", none -> Value.of(7))), ".k1");
        game.set("x", Value.of(9));
        game.jump("far");
        play(game, ".0").save(Slot.quick());
        save = bytes(paths("quick").get(0));
    }

    private static Reason reason(byte[] bytes) {
        return catchThrowableOfType(UnreadableException.class, () -> SaveFormat.decode(bytes))
                .problem()
                .reason();
    }

    private static byte[] withSoundChecksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes, 0, bytes.length - 4);
        return ByteBuffer.wrap(bytes)
                .putInt(bytes.length - 4, (int) crc.getValue())
                .array();
    }

    @Test
    void decodingLosesNothing() throws Exception {
        assertThat(new SaveEncoder().encode(SaveFormat.decode(save))).isEqualTo(save);
    }

    @Test
    void longTraceIsPackedAndStaysRightThroughRewinds() throws Exception {
        Kagari kagari = launch();
        StoryGame game = kagari.start(new Toy(":top; ? A > top | B > top"));
        var random = new Random(1);
        var taken = new ArrayList<String>();
        for (int length : new int[] {255, 256, 257, 1500, 700, 512, 511, 900, 3, 600}) {
            taken.subList(Math.min(length, taken.size()), taken.size()).clear();
            game.rewind(Math.max(0, taken.size() - 2));
            taken.subList(Math.max(0, taken.size() - 2), taken.size()).clear();
            while (taken.size() < length) {
                int option = random.nextInt(2);
                taken.add(option == 0 ? "A" : "B");
                game.choose(option);
            }
            game.save(Slot.manual(0));
            byte[] bytes = bytes(paths("slots/0").get(0));
            assertThat(recording(SaveFormat.decode(bytes)).trace().turns().toList())
                    .extracting(turn -> ((Input.Selection) turn.input()).text())
                    .isEqualTo(taken);
            assertThat(bytes.length).isLessThan(40_000);
        }
    }

    @Test
    void printIsAsTheFormatsPageShowsIt() {
        assertThat(TextFingerprint.of("The bed is hard.").code()).isEqualTo("PVOt9Y6AkYeG5D");
    }

    @Test
    void everyFlippedBitIsDamage() {
        for (int bit = 0; bit < save.length * 8; bit++) {
            byte[] flipped = save.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThat(reason(flipped)).as("bit %d", bit).isEqualTo(Reason.DAMAGED);
        }
    }

    @Test
    void everyTruncationAndZeroFillIsDamage() {
        for (int length = 0; length < save.length; length++) {
            byte[] cut = Arrays.copyOf(save, length);
            assertThat(reason(cut)).as("cut at %d", length).isEqualTo(Reason.DAMAGED);
            if (!Arrays.equals(Arrays.copyOf(cut, save.length), save)) {
                assertThat(reason(Arrays.copyOf(cut, save.length)))
                        .as("zeros from %d", length)
                        .isEqualTo(Reason.DAMAGED);
            }
        }
    }

    @Test
    void foreignAndNewerFilesAreToldApart() throws IOException {
        assertThat(reason("{\"inkSaveVersion\":10}".getBytes(UTF_8))).isEqualTo(Reason.NOT_A_SAVE);
        assertThat(reason(HexFormat.of().parseHex("89504e470d0a1a0a0000000d"))).isEqualTo(Reason.NOT_A_SAVE);
        assertThat(reason(MetaFormat.encode(new MergeableMeta()))).isEqualTo(Reason.NOT_A_SAVE);
        save[11] = 4;
        assertThat(reason(withSoundChecksum(save))).isEqualTo(Reason.NEWER_VERSION);
    }

    @Test
    void editedSaveWithASoundChecksumLoadsOrDivergesButNeverThrows(@TempDir Path folder) throws IOException {
        var random = new Random(1);
        Kagari kagari = launch();
        StoryGame game = kagari.start(STORY);
        byte[] likely = "0123456789-\"{}[],:n".getBytes(UTF_8);
        var outcomes = new HashSet<Class<?>>();
        for (int i = 0; i < Integer.getInteger("kagari.edits", 4000); i++) {
            byte[] edited = save.clone();
            edited[12 + random.nextInt(edited.length - 16)] =
                    i % 4 == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
            Path file = Files.write(folder.resolve("edited"), withSoundChecksum(edited));
            ImportResult imported = kagari.importSave(file, Slot.manual(0), true);
            outcomes.add(
                    imported instanceof ImportResult.Imported
                            ? game.load(Slot.manual(0)).getClass()
                            : imported.getClass());
        }
        assertThat(outcomes)
                .contains(ImportResult.Unreadable.class, LoadResult.Loaded.class, LoadResult.Diverged.class);
    }

    @Test
    void valuesComeBackExactly() throws Exception {
        Map<String, Value> values = Map.of(
                "null", Value.NULL,
                "whole real", Value.of(2.0),
                "odd reals",
                        Value.items(
                                Value.of(-0.0),
                                Value.of(Double.NaN),
                                Value.of(Double.NEGATIVE_INFINITY),
                                Value.of(1e300)),
                "integers", Value.items(Value.of(Long.MIN_VALUE), Value.of(2)),
                "text\n", Value.of("é\r\u0000\"🔥\ud800"),
                "nested", Value.items(Value.items(), Value.NULL, Value.of(true)));
        FullSave base = SaveFormat.decode(save);
        var recording = new Recording(
                "toy", "hash", StoryFingerprint.UNKNOWN, recording(base).trace(), null, null, values);
        byte[] bytes = new SaveEncoder()
                .encode(new FullSave(base.envelope(), new SaveBody.Replay(recording, false, null, List.of(), null)));
        assertThat(recording(SaveFormat.decode(bytes)).variables()).isEqualTo(values);
    }

    @Test
    void speakerAndPictureOfAStorysSaveComeBackEvenThroughASnapshot() throws IOException {
        Toy story = new Toy("Mei~Which way; ? Left | Right");
        Thumbnail picture = Thumbnail.ofPixels(1, 1, new int[] {0xff});
        play(launch().start(story), ".").save(Slot.manual(0));
        StoryGame game = launch().start(story);
        game.load(Slot.manual(0));
        game.takeThumbnails(() -> picture);
        game.save(Slot.manual(0));

        SlotInfo info = ((SlotEntry.Saved) launch().slots().get(0)).info();
        assertThat(info).isEqualTo(new SlotInfo(info.time(), "Mei", "Which way", picture, "", ""));
    }

    @Test
    void valueThatAStoryCannotHoldFailsTheSaveAndLeavesTheOldOne() throws IOException {
        Start start = Start.seeded(1).withFunction("host", none -> Value.items(Value.Fields.EMPTY));
        Kagari kagari = launch(NOVEL.autosave(Pipe.manual(Pipe.singleSlot(A))));
        StoryGame game = kagari.start(new Toy("x += host(); One"), start);

        assertThatThrownBy(() -> game.save(Slot.quick())).hasMessageContaining("holds only");
        assertThat(bytes(paths("quick").get(0))).isEqualTo(save);
    }

    @ParameterizedTest
    @CsvSource({
        "0x0DC6, 1",
        "0x0E01, 3",
        "0x109F, 0",
        "0x1099, 3",
        "0x10A0, 1",
        "0x1780, 3",
        "0x1820, 1",
        "0x3041, 3",
        "0x9FA5, 3",
        "0xAC00, 1"
    })
    void letterOfAScriptWithoutSpacesIsAWordByItself(int letter, int words) {
        assertThat(TextFingerprint.of(Character.toString(letter).repeat(3)).code())
                .hasSize(6 + 2 * words);
    }

    @Test
    void printHoldsTwelveWordsAtMost() {
        assertThat(TextFingerprint.of("word ".repeat(13)).code()).hasSize(6 + 2 * 12);
    }
}
