package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Divergence;
import dev.kagari.api.Divergence.Unreadable.Reason;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saves whose checksums are sound, and whose sections are not as Kagari writes them. */
class EditedSaveTest extends Rig {
    private static final String QUICK = "game/player/slots/quick.save";

    private static byte[] framed(Map<String, byte[]> sections) {
        ByteBuffer out = ByteBuffer.allocate(1 << 16)
                .put((byte) 0x89)
                .put("KAGARI\n".getBytes(UTF_8))
                .putInt(2);
        sections.forEach((name, content) ->
                out.put(name.getBytes(UTF_8)).putInt(content.length).put(content));
        var crc = new CRC32();
        crc.update(out.array(), 0, out.position());
        out.putInt((int) crc.getValue());
        return Arrays.copyOf(out.array(), out.position());
    }

    private void edit(String section, UnaryOperator<String> change) throws IOException {
        byte[] file = bytes(QUICK);
        var sections = new LinkedHashMap<String, byte[]>();
        for (ByteBuffer in = ByteBuffer.wrap(file, 12, file.length - 16); in.hasRemaining(); ) {
            byte[] name = new byte[4];
            byte[] content = new byte[in.get(name).getInt()];
            in.get(content);
            sections.put(new String(name, UTF_8), content);
        }
        sections.put(
                section,
                change.apply(new String(sections.getOrDefault(section, new byte[0]), UTF_8))
                        .getBytes(UTF_8));
        put(QUICK, framed(sections));
    }

    private Reason refusalOfAState(String section, String content) throws IOException {
        StateGame game = commit(launch().startState(), "1");
        game.save(Slot.quick());
        edit(section, old -> content);
        return ((Divergence.Unreadable) ((StateLoad.Failed) game.load(Slot.quick())).divergence()).reason();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VBIN | 5
            VARS | 5
            VARS | {} {}
            BLOG | 5
            UNDO | 5
            UNDO | {"other":{}}
            UNDO | {"variables":5}
            UNDO | {"variables":{"at":5}}
            UNDO | {"variables":{"at":[1,2]}}
            UNDO | {"variables":{"at":{"remove":{}}}}
            UNDO | {"variables":{"at":{"move":[0]}}}
            UNDO | {"variables":{"at":{"add":[7,0,1]}}}
            REDO | {"variables":{"at":{"add":[[0,1,"key",[0,1]]]}}}
            """)
    void stateThatIsLaidOutOtherwiseIsDamaged(String section, String content) throws IOException {
        assertThat(refusalOfAState(section, content)).isEqualTo(Reason.DAMAGED);
    }

    @Test
    void historyThatNestsPastTheLimitIsTooLarge() throws IOException {
        String change = "{\"change\":[0,".repeat(300) + "[1]" + "]}".repeat(300);
        assertThat(refusalOfAState("UNDO", "{\"variables\":{\"at\":" + change + "}}"))
                .isEqualTo(Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "index":1 | "index":2
            "steps":1 | "steps":0
            "steps":1 | "steps":100000000
            """)
    void traceThatCannotHaveBeenPlayedIsDamaged(String written, String edited) throws IOException {
        StoryGame game = play(launch().start(new Toy("One; Two; ? A | B; Three")), "..1");
        game.save(Slot.quick());
        edit("LEGS", turns -> turns.replace(written, edited));

        assertThat(((LoadResult.Diverged) game.load(Slot.quick())).divergence())
                .isInstanceOfSatisfying(
                        Divergence.Unreadable.class,
                        problem -> assertThat(problem.reason()).isEqualTo(Reason.DAMAGED));
    }
}
