package dev.kagari.engines.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kagari.api.CallResult;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each row of the tables is a scene's body, with what it shows or the error that it gets. */
class LanguageTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/shows.txt", delimiterString = " ==> ", quoteCharacter = '~')
    void shows(String body, String expected) throws IOException {
        Story story = Scripts.compile(folder, Scripts.scene(body));
        assertThat(Scripts.transcript(Scripts.start(story, 1))).isEqualTo(expected);
        assertThat(Scripts.transcript(new ThroughBytes(story)))
                .as("restored at every step")
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/rejected.txt", delimiterString = " ==> ", quoteCharacter = '~')
    void isRejectedWithOneError(String body, String message) {
        StoryException error =
                catchThrowableOfType(StoryException.class, () -> Scripts.compile(folder, Scripts.scene(body)));
        assertThat(error.getMessage())
                .contains(message)
                .containsPattern("main\\.kagari:\\d+:\\d+: ")
                .hasLineCount(3);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/fails.txt", delimiterString = " ==> ", quoteCharacter = '~')
    void failsAsItRuns(String body, String message) throws IOException {
        Run run = Scripts.start(Scripts.compile(folder, Scripts.scene(body)), 1);
        StoryException error = catchThrowableOfType(StoryException.class, () -> Scripts.transcript(run));
        assertThat(error.kind()).isEqualTo(StoryException.Kind.RUNTIME);
        assertThat(error.getMessage()).contains(message).containsPattern("main\\.kagari:\\d+:\\d+: ");
    }

    /** A run that goes on from its own snapshot's bytes after every step. */
    private static final class ThroughBytes implements Run {
        private final Story story;
        private Run run;

        ThroughBytes(Story story) {
            this.story = story;
            run = Scripts.start(story, 1);
        }

        @Override
        public Step advance() {
            run.advance();
            byte[] bytes = ((RestorableRun) run).snapshot().orElseThrow().bytes();
            run = ((RestorableStory) story).restore(() -> bytes, Scripts.SILENT);
            return run.advance();
        }

        @Override
        public void choose(int option) {
            run.choose(option);
        }

        @Override
        public void answer(String text) {
            run.answer(text);
        }

        @Override
        public CallResult perform(Command command) {
            return run.perform(command);
        }

        @Override
        public Map<String, Value> variables() {
            return run.variables();
        }

        @Override
        public Screen screen() {
            return run.screen();
        }
    }
}
