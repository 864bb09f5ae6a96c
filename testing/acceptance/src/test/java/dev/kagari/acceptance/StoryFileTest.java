package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryFileTest {
    @TempDir
    Path folder;

    private Story read(String name, byte[] bytes) throws IOException {
        try (Kagari kagari = Games.inMemory()) {
            return kagari.readStory(Files.write(folder.resolve(name), bytes));
        }
    }

    @Test
    void fileAsPeopleSaveItIsTheSameStory() throws IOException {
        String json = Files.readString(Project.story("market")).replace("Goodbye", "Adiós");
        String hash = read("clean.json", json.getBytes(UTF_8)).hash();
        for (byte[] variant : List.of(
                ("\uFEFF" + json).getBytes(UTF_8),
                (json.replace("],", "],\r\n\t") + "\r\n").getBytes(UTF_8),
                json.replace("ó", "\\u00f3").getBytes(UTF_8),
                json.getBytes(StandardCharsets.UTF_16))) {
            assertThat(read("mon récit.JSON", variant).hash()).isEqualTo(hash);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.ink  | Hello.                                | this is ink source.*npx .*inkjs",
                "a.json | Hello.                                | a.json:1:.*If it is ink source, compile it",
                "a.json | {\"inkVersion\":21,\"root\":[         | a.json:1:.*ends too soon",
                "a.json | {\"name\":\"a package\"}              | not a compiled ink story",
                "a.json | ''                                    | not a compiled ink story",
                "a.json | {\"inkVersion\":99,\"root\":[null]}   | ink format 99",
                "a.json | {\"inkVersion\":21,\"root\":[\"?!\"]} | Compile the story again",
                "a.txt  | Hello.                                | no story engine.*\\.json"
            })
    void badFileGetsACauseAndARemedy(String name, String content, String message) {
        assertThatThrownBy(() -> read(name, content.getBytes(UTF_8)))
                .isInstanceOf(StoryException.class)
                .message()
                .containsPattern(message);
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> read("a.json", "[".repeat(100_000).getBytes(UTF_8)))
                .hasMessageContaining("500 deep");
    }
}
