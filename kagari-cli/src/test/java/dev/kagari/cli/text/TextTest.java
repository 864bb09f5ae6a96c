package dev.kagari.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void wrapsBetweenWordsAndCountsWideCharactersTwice() {
        assertThat(Wrap.lines("the ferry leaves at midnight", 12))
                .containsExactly("the ferry", "leaves at", "midnight");
        assertThat(Wrap.lines("渡し船は真夜中に出る", 8)).containsExactly("渡し船は", "真夜中に", "出る");
    }

    @Test
    void clipsToOneLine() {
        assertThat(Wrap.clip("midnight", 8)).isEqualTo("midnight");
        assertThat(Wrap.clip("midnight!", 8)).isEqualTo("midnigh…");
    }

    @Test
    void storyTextCannotSteerTheTerminal() {
        assertThat(TerminalText.line("a\u001b[2J\u009b\rb\nc")).isEqualTo("a\uFFFD[2J\uFFFD\uFFFDb c");
    }
}
