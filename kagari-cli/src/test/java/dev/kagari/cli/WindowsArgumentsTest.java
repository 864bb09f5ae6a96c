package dev.kagari.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
    private static final String[] MANGLED = {"play", "??"};

    @Test
    void plainArgumentsStayAsJavaGaveThem() {
        assertThat(WindowsArguments.restore(MANGLED, null)).isSameAs(MANGLED);
        assertThat(WindowsArguments.restore(MANGLED, "play *.json")).isSameAs(MANGLED);
    }

    @Test
    void othersAreSplitAsWindowsDoes() {
        assertThat(WindowsArguments.restore(MANGLED, " play\t\"C:\\篝 火\\a.json\"  --player 美緒 \"\" "))
                .containsExactly("play", "C:\\篝 火\\a.json", "--player", "美緒", "");
        assertThat(WindowsArguments.restore(MANGLED, "ă\\\"b \"c\\\\\" d\\\\e \"f\"\"g\" \"open end\\"))
                .containsExactly("ă\"b", "c\\", "d\\\\e", "f\"g", "open end\\");
    }
}
