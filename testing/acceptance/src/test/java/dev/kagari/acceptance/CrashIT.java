package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes that are killed, interrupted, starved of space, or set against each other. */
@Timeout(180)
@DisabledOnOs(OS.WINDOWS)
class CrashIT {
    @TempDir
    Path data;

    private Launch play() {
        return Launch.kagari("play", Project.FERRY, "--json", "--data", data, "--seed", 1);
    }

    private Kagari open() throws IOException {
        return Kagari.builder().data(data).open();
    }

    private static String textOf(Kagari kagari, Slot slot) throws IOException {
        StoryGame game = kagari.start(kagari.readStory(Project.FERRY));
        return Games.show(Games.loaded(game.load(slot)).position());
    }

    @Test
    void killDuringSavingLeavesTheOldSaveOrTheNewOne() throws Exception {
        var random = new Random(1);
        for (int round = 0; round < 12; round++) {
            var expected = new HashSet<String>();
            String acknowledged;
            try (Launch.Talk game = play().talk()) {
                acknowledged = game.ask("save 1").text("position", "text");
                expected.add(game.ask("next").text("position", "text"));
                game.ask("next");
                expected.add(game.ask("choose " + round % 3).text("position", "text"));
                // Far more than it can finish, so that the kill finds it saving and autosaving.
                game.send(("save 0\nrewind 1\nsave 0\nnext\nchoose " + round % 3 + "\n")
                        .repeat(100)
                        .strip());
                for (int replies = 1 + random.nextInt(40); replies > 0; replies--) {
                    assertThat(game.reply().is("ok")).isTrue();
                }
            }
            try (Kagari kagari = open()) {
                assertThat(kagari.slots()).allMatch(SlotEntry.Saved.class::isInstance);
                assertThat(textOf(kagari, Slot.manual(0))).isIn(expected);
                assertThat(textOf(kagari, Slot.manual(1))).isEqualTo(acknowledged);
            }
        }
    }

    @Test
    void terminationAutosaves() throws Exception {
        String line;
        try (Launch.Talk game = play().talk()) {
            line = game.ask("next").text("position", "text");
            // Through the handle, which leaves the input open: its end would be an ordinary quit.
            game.process().toHandle().destroy();
            assertThat(game.process().waitFor()).isEqualTo(143);
        }
        try (Kagari kagari = open()) {
            assertThat(textOf(kagari, Slot.auto(0))).isEqualTo(line);
        }
    }

    @Test
    void writeThatTheSystemRefusesIsReportedAndKeepsTheOldSave() throws Exception {
        String old = play().run("save 0\n").replies().get(1).text("position", "text");

        Launch.Result result = Launch.of("sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh")
                .with(play().builder().command().toArray())
                .run("next\nsave 0\nnext\nflush\n");

        assertThat(result.replies())
                .extracting(reply -> reply.text("error", "cause"))
                .containsExactly(null, null, "storage", null, "storage", "storage");
        assertThat(result.status()).isEqualTo(1);
        try (Kagari kagari = open()) {
            assertThat(textOf(kagari, Slot.manual(0))).isEqualTo(old);
        }
    }

    @Test
    void twoProcessesOnOneSlotLoseNeitherLastSave() throws Exception {
        var last = new ArrayList<String>();
        try (Launch.Talk one = play().talk();
                Launch.Talk other = play().talk()) {
            last.add(one.ask("vars").text("position", "text"));
            last.add(other.ask("next").text("position", "text"));
            one.send("save 0\n".repeat(30).strip());
            other.send("save 0\n".repeat(30).strip());
            for (int i = 0; i < 30; i++) {
                assertThat(one.reply().is("ok") && other.reply().is("ok")).isTrue();
            }
        }
        try (Kagari kagari = open()) {
            assertThat(kagari.slots())
                    .extracting(entry -> ((SlotEntry.Saved) entry).info().text())
                    .containsAll(last);
        }
    }
}
